<configuration>
  <property name="LINE" value="%-5level [%thread] %logger{12} %X{order} %marker %kvp - %replace(%msg){'pots', 'jugs'}%n%ex{0}"/>
  <appender name="ALL" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <charset>UTF-8</charset>
      <pattern>${LINE}</pattern>
    </encoder>
  </appender>
  <appender name="WARNINGS" class="ch.qos.logback.core.ConsoleAppender">
    <filter class="ch.qos.logback.classic.filter.LevelFilter">
      <level>ERROR</level>
      <onMatch>ACCEPT</onMatch>
      <onMismatch>DENY</onMismatch>
    </filter>
    <encoder class="ch.qos.logback.core.encoder.LayoutWrappingEncoder">
      <layout class="ch.qos.logback.classic.PatternLayout">
        <pattern>%highlight(%level) in %class.%method:%line%n%nopex</pattern>
      </layout>
    </encoder>
  </appender>
  <logger name="org.example.quiet" level="WARN"/>
  <root level="DEBUG">
    <appender-ref ref="ALL"/>
    <appender-ref ref="WARNINGS"/>
  </root>
</configuration>
