<?xml version="1.0" encoding="UTF-8"?>
<!-- Espresso as a command that the kit can test. See docs/deviations.md. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.jvmtck.examples</groupId>
  <artifactId>espresso</artifactId>
  <version>1</version>

  <properties>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
    <maven.compiler.release>25</maven.compiler.release>
    <espresso.version>25.0.2</espresso.version>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.graalvm.polyglot</groupId>
      <artifactId>polyglot</artifactId>
      <version>${espresso.version}</version>
    </dependency>
    <dependency>
      <groupId>org.graalvm.espresso</groupId>
      <artifactId>java</artifactId>
      <version>${espresso.version}</version>
      <type>pom</type>
      <!-- It boots the library of the JDK that it runs on, and calls native code directly. -->
      <exclusions>
        <exclusion>
          <groupId>org.graalvm.llvm</groupId>
          <artifactId>*</artifactId>
        </exclusion>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>truffle-nfi-llvm</artifactId>
        </exclusion>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>espresso-runtime-resources-jdk25</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <defaultGoal>package dependency:copy-dependencies</defaultGoal>
  </build>
</project>
