package org.jvmtck.tck.diagnosis.library;

import java.util.HashMap;

/** Class loaders, and the map in which those of the cases keep their class files. */
@SuppressWarnings({"all", "deprecation", "NullAway"}) // It compares by identity, and passes null.
final class LoaderPrograms {
  private LoaderPrograms() {}

  static class Loader extends ClassLoader {}

  static class ChildLoader extends ClassLoader {
    ChildLoader(ClassLoader parent) {
      super(parent);
    }
  }

  static class ParallelLoader extends ClassLoader {
    static boolean register() {
      return ClassLoader.registerAsParallelCapable();
    }
  }

  static class DefiningLoader extends ClassLoader {
    Class<?> define() {
      byte[] bytes = EmptyClassFile.createBytes();
      return defineClass("Empty", bytes, 0, bytes.length);
    }
  }

  static class FindingLoader extends DefiningLoader {
    Class<?> find() {
      return findLoadedClass("Empty");
    }
  }

  static class SigningLoader extends DefiningLoader {
    Class<?> defineSigned() {
      Class<?> type = define();
      setSigners(type, new Object[] {"a"});
      return type;
    }
  }

  @Checks("lang.Class.getClassLoader")
  static boolean checkClassGetClassLoader() {
    // The bootstrap loader, which is null, may have loaded this class.
    DefiningLoader loader = new DefiningLoader();
    return loader.define().getClassLoader() == loader;
  }

  @Checks("lang.ClassLoader.new")
  static boolean checkClassLoaderNew() {
    return new Loader() != null;
  }

  @Checks("lang.ClassLoader.new-ClassLoader")
  static boolean checkClassLoaderNewWithParent() {
    return new ChildLoader(null) != null;
  }

  @Checks("lang.ClassLoader.registerAsParallelCapable")
  static boolean checkClassLoaderRegister() {
    return ParallelLoader.register();
  }

  @Checks("lang.ClassLoader.findLoadedClass-String")
  static boolean checkClassLoaderFindLoadedClass() {
    FindingLoader loader = new FindingLoader();
    return loader.find() == null && loader.define() == loader.find();
  }

  @Checks("lang.ClassLoader.loadClass-String")
  static boolean checkClassLoaderLoadClass() throws Exception {
    ClassLoader loader = new Loader();
    return loader.loadClass("java.lang.String") == String.class;
  }

  @Checks("lang.ClassLoader.getParent")
  static boolean checkClassLoaderGetParent() {
    ClassLoader parent = new ChildLoader(null);
    return new ChildLoader(parent).getParent() == parent;
  }

  @Checks("lang.ClassLoader.defineClass-String-byteArray-int-int")
  static boolean checkClassLoaderDefineClass() {
    return new DefiningLoader().define() != null;
  }

  @Checks("lang.ClassLoader.setSigners-Class-ObjectArray")
  static boolean checkClassLoaderSetSigners() {
    return new SigningLoader().defineSigned().getSigners() != null;
  }

  @Checks("util.HashMap.put-Object-Object")
  static boolean checkHashMapPut() {
    HashMap<String, String> map = new HashMap<>();
    return map.put("a", "b") == null && map.size() == 1;
  }

  @Checks("util.HashMap.get-Object")
  static boolean checkHashMapGet() {
    HashMap<String, String> map = new HashMap<>();
    map.put("a", "b");
    return map.get("a") == "b" && map.get("b") == null;
  }

  @Checks("lang.Class.getSigners")
  static boolean checkClassGetSigners() {
    return Object.class.getSigners() == null;
  }
}
