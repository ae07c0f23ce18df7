<?xml version="1.0" encoding="UTF-8"?>
<!-- Storm's Maven artifacts carry no logging configuration. Daemons and workers both name their file by these properties. -->
<Configuration shutdownHook="disable">
  <Appenders>
    <File name="file" fileName="${sys:storm.log.dir}/${sys:worker.port:-}${sys:logfile.name}">
      <PatternLayout pattern="%d %p %c{1} %m%n"/>
    </File>
  </Appenders>
  <Loggers>
    <Root level="info">
      <AppenderRef ref="file"/>
    </Root>
  </Loggers>
</Configuration>
