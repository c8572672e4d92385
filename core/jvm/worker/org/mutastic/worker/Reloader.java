package org.mutastic.worker;

import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Enumeration;
import java.util.List;

/**
 * Defines the project's classes anew from other copies, so that their initialisers run again while the libraries stay
 * warm. Resources still come from the class path, which has the same ones.
 */
final class Reloader extends URLClassLoader {
    static {
        registerAsParallelCapable();
    }

    Reloader(List<String> paths) throws MalformedURLException {
        super(new URL[0], getSystemClassLoader());
        for (String path : paths) {
            addURL(new File(path).toURI().toURL());
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            boolean isOurs = !name.startsWith("java.") && findResource(name.replace('.', '/') + ".class") != null;
            return isOurs ? findClass(name) : getParent().loadClass(name);
        }
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return getParent().getResources(name);
    }
}
