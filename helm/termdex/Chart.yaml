apiVersion: v2
name: termdex
description: Builds inverted indexes with Hadoop MapReduce and serves exact postings over HTTP
type: application
version: 3.0.0
appVersion: "3.0.0"
kubeVersion: ">=1.25.0-0"
keywords: [inverted-index, hadoop, mapreduce, search]
