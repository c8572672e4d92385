<?xml version="1.0" encoding="UTF-8"?>
<!-- Written by hand, so that javac alone builds the plugin. The parameters are the fields of OptionsMojo. -->
<plugin>
  <name>mutastic</name>
  <description>Mutation testing for the JVM</description>
  <groupId>org.mutastic</groupId>
  <artifactId>mutastic-maven-plugin</artifactId>
  <version>@VERSION@</version>
  <goalPrefix>mutastic</goalPrefix>
  <inheritedByDefault>true</inheritedByDefault>
  <mojos>
    <mojo>
      <goal>check</goal>
      <description>Runs the tests against mutants of the code, and fails under the threshold.</description>
      <implementation>org.mutastic.maven.CheckMojo</implementation>
      <language>java</language>
      <instantiationStrategy>per-lookup</instantiationStrategy>
      <phase>verify</phase>
      <requiresProject>true</requiresProject>
      <requiresDependencyResolution>test</requiresDependencyResolution>
      <threadSafe>true</threadSafe>
      <parameters>
        <parameter><name>skip</name><type>java.lang.String</type><editable>true</editable>
          <description>Leave this module out.</description></parameter>
        <parameter><name>threshold</name><type>java.lang.String</type><editable>true</editable>
          <description>The lowest score that passes.</description></parameter>
        <parameter><name>workers</name><type>java.lang.String</type><editable>true</editable>
          <description>Test JVMs at once.</description></parameter>
        <parameter><name>since</name><type>java.lang.String</type><editable>true</editable>
          <description>Only lines changed since this git ref.</description></parameter>
        <parameter><name>shard</name><type>java.lang.String</type><editable>true</editable>
          <description>N/M: one share of the mutants.</description></parameter>
        <parameter><name>failOnNew</name><type>java.lang.String</type><editable>true</editable>
          <description>Fail on a miss that the baseline lacks.</description></parameter>
        <parameter><name>ownTestsOnly</name><type>java.lang.String</type><editable>true</editable>
          <description>Only a module's own tests judge it.</description></parameter>
        <parameter><name>isolate</name><type>java.lang.String</type><editable>true</editable>
          <description>A new JVM for each mutant.</description></parameter>
        <parameter><name>noCache</name><type>java.lang.String</type><editable>true</editable>
          <description>Reuse nothing from earlier runs.</description></parameter>
        <parameter><name>out</name><type>java.lang.String</type><editable>true</editable>
          <description>Where reports go.</description></parameter>
        <parameter><name>previous</name><type>java.lang.String</type><editable>true</editable>
          <description>An earlier mutation.json.</description></parameter>
        <parameter><name>vocabulary</name><type>java.lang.String</type><editable>true</editable>
          <description>plain or classic.</description></parameter>
        <parameter><name>operators</name><type>java.util.List</type><editable>true</editable>
          <description>Operator sets and names.</description></parameter>
        <parameter><name>include</name><type>java.util.List</type><editable>true</editable>
          <description>Globs of classes to mutate.</description></parameter>
        <parameter><name>exclude</name><type>java.util.List</type><editable>true</editable>
          <description>Globs of classes to leave alone.</description></parameter>
        <parameter><name>includeTests</name><type>java.util.List</type><editable>true</editable>
          <description>Globs of tests to run.</description></parameter>
        <parameter><name>excludeTests</name><type>java.util.List</type><editable>true</editable>
          <description>Globs of tests to leave out.</description></parameter>
        <parameter><name>suites</name><type>java.util.List</type><editable>true</editable>
          <description>test, failsafe or ids of executions.</description></parameter>
        <parameter><name>jvmArgs</name><type>java.util.List</type><editable>true</editable>
          <description>More arguments for the test JVMs.</description></parameter>
        <parameter><name>at</name><type>java.util.List</type><editable>true</editable>
          <description>PATH:LINE[-LINE].</description></parameter>
        <parameter><name>only</name><type>java.util.List</type><editable>true</editable>
          <description>Mutant ids.</description></parameter>
        <parameter><name>report</name><type>java.util.List</type><editable>true</editable>
          <description>json, html, xml, sarif.</description></parameter>
        <parameter><name>options</name><type>java.util.Map</type><editable>true</editable>
          <description>Any option of `mutastic run`, by its name.</description></parameter>
        <parameter><name>session</name><type>org.apache.maven.execution.MavenSession</type><editable>false</editable></parameter>
        <parameter><name>project</name><type>org.apache.maven.project.MavenProject</type><editable>false</editable></parameter>
        <parameter><name>execution</name><type>org.apache.maven.plugin.MojoExecution</type><editable>false</editable></parameter>
      </parameters>
      <configuration>
        <session implementation="org.apache.maven.execution.MavenSession" default-value="${session}"/>
        <project implementation="org.apache.maven.project.MavenProject" default-value="${project}"/>
        <execution implementation="org.apache.maven.plugin.MojoExecution" default-value="${mojoExecution}"/>
      </configuration>
      <requirements>
        <requirement><role>org.apache.maven.lifecycle.LifecycleExecutor</role><field-name>lifecycle</field-name></requirement>
        <requirement><role>org.apache.maven.plugin.BuildPluginManager</role><field-name>realms</field-name></requirement>
        <requirement><role>org.apache.maven.plugin.MavenPluginManager</role><field-name>mojos</field-name></requirement>
      </requirements>
    </mojo>
  </mojos>
</plugin>
