<?xml version="1.0" encoding="UTF-8"?>
<!-- Only a switch: LabForwarder runs while this app is active. -->
<app name="org.snr.lab.fwd" origin="SNR" version="1.0.0" category="Traffic Engineering" title="Reactive forwarding"
     features="">
  <description>Stands in for org.onosproject.fwd in the lab</description>
</app>
