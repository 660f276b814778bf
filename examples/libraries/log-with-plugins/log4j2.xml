<Configuration>
  <Properties>
    <Property name="shop">pottery</Property>
  </Properties>
  <Appenders>
    <Console name="out">
      <RegexFilter regex=".*secret.*" onMatch="DENY" onMismatch="ACCEPT"/>
      <PatternLayout pattern="${upper:${shop}} %-5level %c{1} %X{order} - %msg %throwable{short.message}%n"/>
    </Console>
  </Appenders>
  <Loggers>
    <Root level="info">
      <AppenderRef ref="out"/>
    </Root>
  </Loggers>
</Configuration>
