// Uses the generated TypeScript client. scripts/check-clients runs it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Configuration, DocumentsApi, JobsApi, SearchApi, TermsApi } from "./index";

async function main([service, key, upload, path]: string[]) {
  const index = "typescript";
  const client = new Configuration({ basePath: service, accessToken: key });
  const documents = new DocumentsApi(client);

  const files = [new File([readFileSync(upload, "utf8")], "uploaded.txt")];
  let job = await documents.addDocuments({ files, index, wait: true });
  assert.equal(job.state, "succeeded");

  job = await documents.addJson({ pathsOrDocuments: { paths: [path] }, index });
  while (job.state === "queued" || job.state === "running") {
    await setTimeout(100);
    job = await new JobsApi(client).getJob({ id: job.id });
  }
  assert.equal(job.state, "succeeded");

  const found = await new TermsApi(client).lookUp({ word: "MapReduce", index: [index] });
  assert.deepEqual(found.postings.map((posting) => posting.document), ["uploaded.txt", `file:${path}`]);

  const ranked = await new SearchApi(client).search({ q: "MapReduce AND simple", index: [index] });
  assert.deepEqual(ranked.hits.map((hit) => hit.document), ["uploaded.txt"]);
}

main(process.argv.slice(2));
