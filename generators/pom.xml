<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.jvmtck</groupId>
    <artifactId>jvmtck</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>generators</artifactId>
  <name>jvmtck generators</name>
  <description>A class-file DSL, and valid and invalid class files as jqwik Arbitraries</description>

  <properties>
    <module.name>org.jvmtck.generators</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.jvmtck</groupId>
      <artifactId>spec-mapping</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-tree</artifactId>
    </dependency>
    <dependency>
      <groupId>net.jqwik</groupId>
      <artifactId>jqwik</artifactId>
    </dependency>
    <!-- Named so that a user's build gets the platform of the kit's JUnit, and not jqwik's older one. -->
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-engine</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-commons</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.jvmtck</groupId>
      <artifactId>verifier</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.jvmtck</groupId>
        <artifactId>jvmtck-maven-plugin</artifactId>
        <version>${project.version}</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>verify</goal>
            </goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <!-- docs/text-format.md gives the command. -->
  <profiles>
    <profile>
      <id>jazzer-text</id>
      <properties>
        <seconds>600</seconds>
      </properties>
      <dependencies>
        <dependency>
          <groupId>com.code-intelligence</groupId>
          <artifactId>jazzer</artifactId>
          <version>0.30.0</version>
          <scope>test</scope>
        </dependency>
      </dependencies>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.8.1</version>
            <configuration>
              <executable>${java.home}/bin/java</executable>
              <classpathScope>test</classpathScope>
              <workingDirectory>${project.build.directory}</workingDirectory>
            </configuration>
            <executions>
              <execution>
                <id>seeds</id>
                <phase>test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-cp %classpath org.jvmtck.generators.text.ParserFuzzTarget jazzer-inputs</commandlineArgs>
                </configuration>
              </execution>
              <execution>
                <id>jazzer</id>
                <phase>test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <commandlineArgs>-Xmx512m -cp %classpath com.code_intelligence.jazzer.Jazzer --target_class=org.jvmtck.generators.text.ParserFuzzTarget --instrumentation_includes=org.jvmtck.generators.text.** -max_total_time=${seconds} -timeout=20 jazzer-inputs</commandlineArgs>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
