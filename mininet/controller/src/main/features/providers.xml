<?xml version="1.0" encoding="UTF-8"?>
<!-- Apart from features.xml, because everything there is fetched and this bundle is built. -->
<features xmlns="http://karaf.apache.org/xmlns/features/v1.2.0" name="snr-lab-providers">
  <feature name="providers">
    <bundle>mvn:org.snr/providers/1</bundle>
  </feature>
</features>
