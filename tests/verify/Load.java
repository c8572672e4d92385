/** Load CLASS...: links classes, which makes the running JVM verify them, by type inference if they have no frames. */
public final class Load {
    private Load() {}

    public static void main(String[] names) throws ClassNotFoundException {
        for (String name : names) {
            Class.forName(name, false, ClassLoader.getSystemClassLoader()).getDeclaredMethods();
        }
        System.out.println(names.length + " classes linked");
    }
}
