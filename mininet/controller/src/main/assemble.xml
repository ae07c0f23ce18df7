<?xml version="1.0" encoding="UTF-8"?>
<!-- Lays out target/onos like an ONOS installation, from what pom.xml has fetched. -->
<project default="assemble">
  <property name="onos" location="${project.build.directory}/onos"/>
  <property name="karaf" location="${onos}/karaf"/>
  <property name="fetched" location="${project.build.directory}/fetched"/>

  <!-- The JDK rejects the zip headers of some of ONOS's jars. -->
  <macrodef name="repack">
    <attribute name="artifact"/>
    <attribute name="version"/>
    <element name="edit" implicit="true" optional="true"/>
    <sequential>
      <local name="jar"/>
      <property name="jar" value="org/onosproject/@{artifact}/@{version}/@{artifact}-@{version}.jar"/>
      <unzip src="${fetched}/${jar}" dest="${project.build.directory}/unpacked/@{artifact}"/>
      <edit/>
      <delete file="${karaf}/system/${jar}"/>
      <jar destfile="${karaf}/system/${jar}" basedir="${project.build.directory}/unpacked/@{artifact}"
           manifest="${project.build.directory}/unpacked/@{artifact}/META-INF/MANIFEST.MF"/>
    </sequential>
  </macrodef>

  <target name="assemble">
    <delete dir="${onos}"/>
    <untar src="${project.build.directory}/apache-karaf-${karaf.version}.tar.gz" dest="${karaf}" compression="gzip">
      <patternset excludes="*/examples/**"/>
      <cutdirsmapper dirs="1"/>
    </untar>
    <copy todir="${karaf}/system">
      <fileset dir="${fetched}"/>
    </copy>
    <repack artifact="onos-core-net" version="${onos.version}">
      <!-- The older store cannot serve this manager, whose listener would then throw at every device event. -->
      <replace dir="${project.build.directory}/unpacked/onos-core-net/OSGI-INF" includes="*.MeterManager.xml"
               token='immediate="true"' value='enabled="false"'/>
    </repack>
    <repack artifact="onos-core-dist" version="2.4.0"/>
    <repack artifact="onos-protocols-openflow-ctl" version="${onos.version}"/>

    <copy todir="${onos}" overwrite="true">
      <fileset dir="${basedir}/src/main/onos"/>
    </copy>
    <copy file="${basedir}/src/main/features/features.xml" todir="${karaf}"/>
    <copy file="${basedir}/src/main/features/providers.xml" todir="${karaf}"/>
    <copy file="${project.build.directory}/providers.jar" tofile="${karaf}/system/org/snr/providers/1/providers-1.jar"/>
    <!-- Pax Web races its own configuration unless this file is there beforehand. -->
    <copy todir="${karaf}/etc">
      <fileset dir="${fetched}" includes="**/*-jettyconfig.xml"/>
      <mergemapper to="jetty.xml"/>
    </copy>
    <echo file="${onos}/VERSION" message="${onos.version}"/>
    <chmod dir="${onos}" includes="bin/*, karaf/bin/*" perm="+x"/>
  </target>
</project>
