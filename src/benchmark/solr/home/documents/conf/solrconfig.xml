<config>
  <luceneMatchVersion>9.12</luceneMatchVersion>
  <directoryFactory name="DirectoryFactory" class="solr.MMapDirectoryFactory"/>
  <schemaFactory class="ClassicIndexSchemaFactory"/>

  <indexConfig>
    <ramBufferSizeMB>256</ramBufferSizeMB>
    <!-- Keeps documents in the order sent, so that first pages can be compared. -->
    <mergePolicyFactory class="org.apache.solr.index.LogByteSizeMergePolicyFactory"/>
  </indexConfig>

  <!-- The caches of Solr's default configuration. -->
  <query>
    <filterCache size="512" initialSize="512" autowarmCount="0"/>
    <queryResultCache size="512" initialSize="512" autowarmCount="0"/>
    <documentCache size="512" initialSize="512" autowarmCount="0"/>
    <queryResultWindowSize>20</queryResultWindowSize>
    <queryResultMaxDocsCached>200</queryResultMaxDocsCached>
  </query>

  <requestDispatcher>
    <httpCaching never304="true"/>
  </requestDispatcher>

  <requestHandler name="/select" class="solr.SearchHandler">
    <lst name="defaults">
      <str name="df">text</str>
      <str name="omitHeader">true</str>
      <str name="indent">false</str>
    </lst>
    <arr name="components">
      <str>query</str>
    </arr>
  </requestHandler>
</config>
