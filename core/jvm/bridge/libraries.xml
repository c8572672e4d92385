<!-- What the Maven and Gradle plugins are compiled against: the oldest versions that they support. Only nanojson is
     packed into them. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>org.mutastic</groupId>
  <artifactId>bridge-libraries</artifactId>
  <version>1</version>
  <packaging>pom</packaging>
  <build>
    <defaultGoal>dependency:copy</defaultGoal>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <version>3.11.0</version>
        <configuration>
          <stripVersion>true</stripVersion>
          <artifactItems>
            <item><groupId>com.grack</groupId><artifactId>nanojson</artifactId><version>1.10</version></item>
            <item><groupId>dev.gradleplugins</groupId><artifactId>gradle-api</artifactId><version>8.0.2</version></item>
            <item><groupId>org.codehaus.groovy</groupId><artifactId>groovy</artifactId><version>3.0.13</version></item>
            <item><groupId>com.google.code.findbugs</groupId><artifactId>jsr305</artifactId><version>3.0.2</version></item>
            <item><groupId>javax.inject</groupId><artifactId>javax.inject</artifactId><version>1</version></item>
            <item><groupId>org.slf4j</groupId><artifactId>slf4j-api</artifactId><version>1.7.29</version></item>
            <item><groupId>org.apache.maven</groupId><artifactId>maven-artifact</artifactId><version>3.6.3</version></item>
            <item><groupId>org.apache.maven</groupId><artifactId>maven-core</artifactId><version>3.6.3</version></item>
            <item><groupId>org.apache.maven</groupId><artifactId>maven-model</artifactId><version>3.6.3</version></item>
            <item><groupId>org.apache.maven</groupId><artifactId>maven-plugin-api</artifactId><version>3.6.3</version></item>
            <item><groupId>org.apache.maven.resolver</groupId><artifactId>maven-resolver-api</artifactId><version>1.4.1</version></item>
            <item><groupId>org.codehaus.plexus</groupId><artifactId>plexus-classworlds</artifactId><version>2.6.0</version></item>
            <item><groupId>org.codehaus.plexus</groupId><artifactId>plexus-utils</artifactId><version>3.2.1</version></item>
            <item><groupId>org.eclipse.sisu</groupId><artifactId>org.eclipse.sisu.plexus</artifactId><version>0.3.4</version></item>
          </artifactItems>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
