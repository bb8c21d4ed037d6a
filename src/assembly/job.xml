<?xml version="1.0" encoding="UTF-8"?>
<!-- The jar that the service ships to YARN: the task classes, with their libraries under lib/. -->
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0"
          xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>job</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <fileSets>
    <fileSet>
      <directory>${project.build.outputDirectory}</directory>
      <outputDirectory/>
      <includes>
        <include>io/termdex/analysis/**</include>
        <include>io/termdex/mapreduce/**</include>
        <include>io/termdex/memory/**</include>
        <include>io/termdex/segment/**</include>
        <include>io/termdex/source/**</include>
        <include>io/termdex/storage/**</include>
        <include>io/termdex/value/**</include>
        <include>io/termdex/*Exception*.class</include>
      </includes>
    </fileSet>
  </fileSets>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <includes>
        <!-- Jackson needs this, but Maven finds it under another library first. The node's is too old. -->
        <include>com.fasterxml.jackson.core:jackson-annotations</include>
        <include>com.github.ben-manes.caffeine:caffeine</include>
        <include>com.github.luben:zstd-jni</include>
        <include>com.google.re2j:re2j</include>
        <include>com.ibm.icu:icu4j</include>
        <include>commons-codec:commons-codec</include>
        <include>commons-io:commons-io</include>
        <include>org.apache.avro:avro</include>
        <include>org.apache.commons:commons-compress</include>
        <include>org.apache.commons:commons-lang3</include>
        <include>org.apache.commons:commons-text</include>
        <include>org.apache.lucene:*</include>
        <include>org.apache.orc:*</include>
        <include>org.apache.parquet:*</include>
        <include>org.brotli:dec</include>
        <include>org.netpreserve:jwarc</include>
        <include>org.tukaani:xz</include>
        <include>tools.jackson.core:jackson-databind</include>
      </includes>
    </dependencySet>
    <!-- YARN unpacks this folder but keeps it off the task's class path: it is the parsing JVM's. -->
    <dependencySet>
      <outputDirectory>lib/parsers</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <useTransitiveFiltering>true</useTransitiveFiltering>
      <includes>
        <include>org.apache.tika:*</include>
        <!-- Tika needs these too, but Maven finds them under Spring first. -->
        <include>commons-logging:commons-logging</include>
        <include>org.apache.logging.log4j:log4j-api</include>
        <include>org.slf4j:slf4j-api</include>
      </includes>
    </dependencySet>
    <!-- For nodes that have no hadoop-aws. FileSystemAccess puts this folder after the node's own jars. -->
    <dependencySet>
      <outputDirectory>lib/s3</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.apache.hadoop:hadoop-aws</include>
        <include>org.reactivestreams:reactive-streams</include>
        <include>software.amazon.awssdk:*</include>
        <include>software.amazon.s3.analyticsaccelerator:*</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
