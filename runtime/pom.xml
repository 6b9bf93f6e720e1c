<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.runnext</groupId>
    <artifactId>runnext-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>runnext-runtime</artifactId>
  <name>Runnext runtime</name>

  <dependencies>
    <dependency>
      <groupId>org.jetbrains.lincheck</groupId>
      <artifactId>lincheck</artifactId>
      <version>3.7</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.openjdk.jcstress</groupId>
      <artifactId>jcstress-core</artifactId>
      <version>0.16</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <!-- The agent's jar takes it from this one. -->
      <resource>
        <directory>${project.basedir}/..</directory>
        <targetPath>META-INF</targetPath>
        <includes>
          <include>LICENSE</include>
        </includes>
      </resource>
    </resources>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <configuration>
          <compilerArgs combine.children="append">
            <arg>--add-exports=java.base/jdk.internal.access=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.platform=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.vm=ALL-UNNAMED</arg>
            <arg>--add-exports=java.base/jdk.internal.vm.annotation=ALL-UNNAMED</arg>
          </compilerArgs>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-source-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-javadoc-plugin</artifactId>
        <version>3.12.0</version>
        <executions>
          <execution>
            <phase>verify</phase>
            <goals>
              <goal>jar</goal>
            </goals>
            <configuration>
              <sourceFileIncludes>
                <include>dev/runnext/*.java</include>
              </sourceFileIncludes>
              <doclint>all,-missing</doclint>
              <detectOfflineLinks>false</detectOfflineLinks>
              <quiet>true</quiet>
              <additionalOptions>--no-fonts</additionalOptions>
              <additionalJOption>-J-XX:TieredStopAtLevel=1</additionalJOption>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <!-- A model check keeps only one CPU busy. -->
          <forkCount>2</forkCount>
          <!-- The model checks run the scheduler's classes outside the agent's module. -->
          <argLine>
            --add-exports=java.base/jdk.internal.access=ALL-UNNAMED
            --add-exports=java.base/jdk.internal.misc=ALL-UNNAMED
            --add-exports=java.base/jdk.internal.vm=ALL-UNNAMED
            -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
          </argLine>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>jcstress</id>
      <build>
        <!-- Classes from an ordinary build would count as up to date, and jcstress would see no test. -->
        <directory>${project.basedir}/target/jcstress</directory>
        <plugins>
          <plugin>
            <artifactId>maven-compiler-plugin</artifactId>
            <executions>
              <execution>
                <id>default-testCompile</id>
                <configuration>
                  <proc>full</proc>
                </configuration>
              </execution>
            </executions>
          </plugin>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <version>3.8.1</version>
            <executions>
              <execution>
                <phase>test</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>${java.home}/bin/java</executable>
                  <classpathScope>test</classpathScope>
                  <workingDirectory>${project.build.directory}</workingDirectory>
                  <commandlineArgs>-cp %classpath org.openjdk.jcstress.Main -m quick -sc false</commandlineArgs>
                  <timeout>1200000</timeout>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
