<schema name="documents" version="1.7">
  <fieldType name="string" class="solr.StrField"/>
  <fieldType name="tokens" class="solr.TextField">
    <analyzer>
      <tokenizer name="whitespace"/>
    </analyzer>
  </fieldType>

  <!-- Ids come from doc values, so an answer decompresses no stored fields. -->
  <field name="id" type="string" indexed="true" stored="false" docValues="true" required="true"/>
  <field name="text" type="tokens" indexed="true" stored="false"/>
  <uniqueKey>id</uniqueKey>
</schema>
