package org.jvmtck.verifier.benchmark;

import com.spotify.missinglink.ArtifactLoader;
import com.spotify.missinglink.ConflictChecker;
import com.spotify.missinglink.Java9ModuleLoader;
import com.spotify.missinglink.datamodel.Artifact;
import com.spotify.missinglink.datamodel.ArtifactBuilder;
import com.spotify.missinglink.datamodel.ArtifactName;
import com.spotify.missinglink.datamodel.ClassTypeDescriptor;
import com.spotify.missinglink.datamodel.DeclaredClass;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The whole-process peer of {@code jvmtck verify --link JAR...}: missinglink on every class. */
public final class MissingLinkCheck {
  private MissingLinkCheck() {}

  public static void main(String[] jars) throws IOException {
    List<Artifact> inputs = new ArrayList<>();
    Map<ClassTypeDescriptor, DeclaredClass> classes = new HashMap<>();
    for (String jar : jars) {
      inputs.add(new ArtifactLoader().load(new File(jar)));
      classes.putAll(inputs.getLast().classes());
    }
    List<Artifact> visible =
        new ArrayList<>(
            Java9ModuleLoader.getJava9ModuleArtifacts((message, cause) -> {
              throw new IllegalStateException(message, cause);
            }));
    visible.addAll(inputs);
    Artifact project =
        new ArtifactBuilder().name(new ArtifactName("inputs")).classes(classes).build();
    int conflictCount = new ConflictChecker().check(project, inputs, visible).size();
    System.out.println(classes.size() + " classes, " + conflictCount + " conflicts");
  }
}
