<?xml version="1.0" encoding="UTF-8"?>
<features xmlns="http://karaf.apache.org/xmlns/features/v1.3.0" name="${project.artifactId}-${project.version}">
  <feature name="${project.artifactId}" version="${project.version}" description="${project.description}">
    <feature>onos-api</feature>
    <!-- Karaf opens a command to every user unless it is listed here. -->
    <config name="org.apache.karaf.command.acl.onos" append="true">
      snr-overlay = admin
      snr-place = admin
      snr-rebalance = admin
      snr-remove = admin
      snr-schedule = admin
    </config>
    <!-- Before the OpenFlow providers, so that a restarted controller wants its rules when the switches connect. -->
    <bundle start-level="79">mvn:${project.groupId}/${project.artifactId}/${project.version}</bundle>
  </feature>
</features>
