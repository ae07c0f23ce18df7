<?xml version="1.0" encoding="UTF-8"?>
<app name="org.snr" origin="SNR" version="${project.version}" category="Traffic Engineering"
     title="SNR stream placement" features="${project.artifactId}"
     featuresRepo="mvn:${project.groupId}/${project.artifactId}/${project.version}/xml/features">
  <description>${project.description}</description>
  <artifact>mvn:${project.groupId}/${project.artifactId}/${project.version}</artifact>
</app>
