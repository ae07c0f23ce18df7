<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="http://java.sun.com/xml/ns/javaee" version="2.5">
  <display-name>SNR</display-name>

  <!-- Not loaded on startup: this bundle starts before Jersey does, and a servlet that fails then stops the web server. -->
  <servlet>
    <servlet-name>rest</servlet-name>
    <servlet-class>org.glassfish.jersey.servlet.ServletContainer</servlet-class>
    <init-param>
      <param-name>javax.ws.rs.Application</param-name>
      <param-value>org.snr.onos.rest.SnrWebApplication</param-value>
    </init-param>
  </servlet>
  <servlet-mapping>
    <servlet-name>rest</servlet-name>
    <url-pattern>/*</url-pattern>
  </servlet-mapping>

  <!-- The web server would word this refusal in HTML. LoginFilter answers, whatever the location. -->
  <error-page>
    <error-code>401</error-code>
    <location>/login</location>
  </error-page>

  <!-- Everything is behind ONOS's own login. -->
  <login-config>
    <auth-method>BASIC</auth-method>
    <realm-name>karaf</realm-name>
  </login-config>
  <security-role>
    <role-name>admin</role-name>
  </security-role>
  <security-role>
    <role-name>viewer</role-name>
  </security-role>
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>everything</web-resource-name>
      <url-pattern>/*</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>admin</role-name>
      <role-name>viewer</role-name>
    </auth-constraint>
  </security-constraint>
</web-app>
