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
        <include>io/termdex/segment/**</include>
        <include>io/termdex/source/**</include>
        <include>io/termdex/storage/**</include>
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
        <include>com.github.ben-manes.caffeine:caffeine</include>
        <include>com.github.luben:zstd-jni</include>
        <include>com.ibm.icu:icu4j</include>
        <include>org.apache.commons:commons-compress</include>
        <include>org.apache.commons:commons-lang3</include>
        <include>org.apache.lucene:*</include>
        <include>tools.jackson.core:jackson-databind</include>
      </includes>
    </dependencySet>
  </dependencySets>
</assembly>
