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
  <artifactId>runnext-instrumentation-tests</artifactId>
  <name>Runnext instrumentation-tests</name>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <tests.suiteTimeOut>1200</tests.suiteTimeOut>
    <tests.skipJdk25>false</tests.skipJdk25>
    <!-- What depends least on the release. On a slow machine, a second run would take CI past its limit. -->
    <tests.notOnJdk21>**/realinput/*,**/tracing/*,ChannelsIT,JarIT,OptionsIT,ReportIT</tests.notOnJdk21>
    <tests.others>${project.build.directory}/others</tests.others>
    <jacoco.version>0.8.16</jacoco.version>
  </properties>

  <dependencies>
    <!-- Has the agent built first, and keeps it off the class path. -->
    <dependency>
      <groupId>dev.runnext</groupId>
      <artifactId>runnext-agent</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>pom</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.runnext</groupId>
      <artifactId>runnext-runtime</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <version>3.3.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>net.java.dev.jna</groupId>
      <artifactId>jna</artifactId>
      <version>5.19.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jetbrains.kotlin</groupId>
      <artifactId>kotlin-stdlib</artifactId>
      <version>2.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.eclipse.jetty</groupId>
      <artifactId>jetty-server</artifactId>
      <version>12.1.16</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jacoco</groupId>
      <artifactId>org.jacoco.core</artifactId>
      <version>${jacoco.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.25.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.apache.felix</groupId>
      <artifactId>org.apache.felix.framework</artifactId>
      <version>8.1.0</version>
      <scope>test</scope>
    </dependency>
    <!-- The real applications run from their own jars. The samples have what visits them. -->
    <dependency>
      <groupId>dev.runnext</groupId>
      <artifactId>runnext-applications</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>pom</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.runnext</groupId>
      <artifactId>runnext-spring-boot</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <type>pom</type>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>dev.runnext</groupId>
      <artifactId>runnext-samples</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
      <exclusions>
        <exclusion>
          <groupId>*</groupId>
          <artifactId>*</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <!-- Other projects' jars that must stay off the tests' class path. -->
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <configuration>
          <outputDirectory>${tests.others}</outputDirectory>
          <stripVersion>true</stripVersion>
        </configuration>
        <executions>
          <execution>
            <id>others</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>copy</goal>
            </goals>
            <configuration>
              <artifactItems>
                <artifactItem>
                  <groupId>org.jacoco</groupId>
                  <artifactId>org.jacoco.agent</artifactId>
                  <version>${jacoco.version}</version>
                  <classifier>runtime</classifier>
                </artifactItem>
              </artifactItems>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <!-- The toolchain plugin cannot look for a JDK without failing where there is none. -->
      <plugin>
        <artifactId>maven-antrun-plugin</artifactId>
        <version>3.2.0</version>
        <executions>
          <execution>
            <id>find-jdk21</id>
            <phase>pre-integration-test</phase>
            <goals>
              <goal>run</goal>
            </goals>
            <configuration>
              <skip>${skipITs}</skip>
              <exportAntProperties>true</exportAntProperties>
              <target xmlns:if="ant:if" xmlns:unless="ant:unless">
                <!-- Failsafe's second execution adds to its summary, so an old failure would stay. -->
                <delete file="${project.build.directory}/failsafe-reports-jdk21/summary.xml" quiet="true"/>
                <property environment="variable"/>
                <pathconvert property="jdk21.release" setonempty="false">
                  <first>
                    <resources>
                      <fileset dir="${variable.JAVA21_HOME}" includes="release" erroronmissingdir="false">
                        <contains text="JAVA_VERSION=&quot;21"/>
                      </fileset>
                      <multirootfileset
                          basedirs="/usr/lib/jvm,/Library/Java/JavaVirtualMachines,${user.home}/.jdks,${user.home}/.sdkman/candidates/java"
                          includes="*/release,*/Contents/Home/release" erroronmissingdir="false">
                        <contains text="JAVA_VERSION=&quot;21"/>
                      </multirootfileset>
                    </resources>
                  </first>
                </pathconvert>
                <dirname if:set="jdk21.release" property="jdk21.home" file="${jdk21.release}"/>
                <fail if:set="variable.JAVA21_HOME" message="JAVA21_HOME is not a JDK 21: ${variable.JAVA21_HOME}">
                  <condition>
                    <not>
                      <filesmatch file1="${variable.JAVA21_HOME}/release" file2="${jdk21.release}"/>
                    </not>
                  </condition>
                </fail>
                <property unless:set="jdk21.home" name="tests.skipJdk21" value="true"/>
                <echo if:set="jdk21.home" level="info">The forked tests have JDK 25, and JDK 21 in ${jdk21.home}.</echo>
                <echo unless:set="jdk21.home">The forked tests have JDK 25 only. Set JAVA21_HOME to run them on JDK 21 too.</echo>
              </target>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <executions>
          <execution>
            <id>jdk25</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <skip>${tests.skipJdk25}</skip>
            </configuration>
          </execution>
          <execution>
            <id>jdk21</id>
            <goals>
              <goal>integration-test</goal>
              <goal>verify</goal>
            </goals>
            <configuration>
              <skip>${tests.skipJdk21}</skip>
              <excludes>
                <exclude>${tests.notOnJdk21}</exclude>
              </excludes>
              <jvm>${jdk21.home}/bin/java</jvm>
              <reportsDirectory>${project.build.directory}/failsafe-reports-jdk21</reportsDirectory>
              <summaryFile>${project.build.directory}/failsafe-reports-jdk21/summary.xml</summaryFile>
            </configuration>
          </execution>
        </executions>
        <configuration>
          <forkedProcessTimeoutInSeconds>${tests.suiteTimeOut}</forkedProcessTimeoutInSeconds>
          <!-- This JVM only forks the others, and should leave them the CPUs. -->
          <argLine>-XX:TieredStopAtLevel=1 -XX:+UseSerialGC</argLine>
          <!-- The agent would take a name that starts with "runnext." for an option. -->
          <systemPropertyVariables>
            <tests.agentJar>${project.basedir}/../agent/target/runnext-agent.jar</tests.agentJar>
            <tests.others>${tests.others}</tests.others>
            <tests.samples>${project.basedir}/../samples</tests.samples>
          </systemPropertyVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>extended</id>
      <properties>
        <tests.notOnJdk21>NONE</tests.notOnJdk21>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-dependency-plugin</artifactId>
            <executions>
              <execution>
                <id>others</id>
                <configuration>
                  <artifactItems combine.children="append">
                    <artifactItem>
                      <groupId>io.opentelemetry.javaagent</groupId>
                      <artifactId>opentelemetry-javaagent</artifactId>
                      <version>2.34.0</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.junit.platform</groupId>
                      <artifactId>junit-platform-console-standalone</artifactId>
                      <version>1.14.5</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.commons</groupId>
                      <artifactId>commons-lang3</artifactId>
                      <version>3.22.0</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.commons</groupId>
                      <artifactId>commons-lang3</artifactId>
                      <version>3.22.0</version>
                      <classifier>tests</classifier>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.commons</groupId>
                      <artifactId>commons-pool2</artifactId>
                      <version>2.13.0</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.apache.commons</groupId>
                      <artifactId>commons-pool2</artifactId>
                      <version>2.13.0</version>
                      <classifier>tests</classifier>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.easymock</groupId>
                      <artifactId>easymock</artifactId>
                      <version>5.7.0</version>
                    </artifactItem>
                    <artifactItem>
                      <groupId>org.hamcrest</groupId>
                      <artifactId>hamcrest</artifactId>
                      <version>3.0</version>
                    </artifactItem>
                  </artifactItems>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
