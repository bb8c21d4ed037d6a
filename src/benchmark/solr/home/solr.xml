<solr>
  <metrics enabled="false"/>
  <logging>
    <bool name="enabled">false</bool>
  </logging>
</solr>
