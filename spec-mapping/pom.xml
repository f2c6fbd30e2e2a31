<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>org.jvmtck</groupId>
    <artifactId>jvmtck</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>spec-mapping</artifactId>
  <name>jvmtck spec-mapping</name>
  <description>The catalogue of JVMS clauses, its editions and the coverage model</description>

  <properties>
    <module.name>org.jvmtck.spec</module.name>
  </properties>
</project>
