"""Uses the generated Python client. scripts/check-clients runs it."""

import sys
import time

import openapi_client as termdex

service, key, upload, path = sys.argv[1:]
index = "python"
client = termdex.ApiClient(termdex.Configuration(host=service, access_token=key))
documents = termdex.DocumentsApi(client)

job = documents.add_documents(files=[upload], index=index, wait=True)
assert job.state == "succeeded", job

job = documents.add_json(termdex.PathsOrDocuments(paths=[path]), index=index)
while job.state in ("queued", "running"):
    time.sleep(0.1)
    job = termdex.JobsApi(client).get_job(job.id)
assert job.state == "succeeded", job

found = termdex.TermsApi(client).look_up("MapReduce", index=[index])
assert [posting.document for posting in found.postings] == ["uploaded.txt", f"file:{path}"], found

ranked = termdex.SearchApi(client).search(q="MapReduce AND simple", index=[index])
assert [hit.document for hit in ranked.hits] == ["uploaded.txt"], ranked
