package org.mutastic.worker;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The worker's end of its channel to the core. The core's wire.h lays out each message. */
final class Wire {
    static final int DISCOVER = 1;
    static final int RUN = 2;
    static final int WATCH = 3;

    enum Report {
        HELLO, UNIT, PAUSED, BEGIN, SPAN, SHARED_SPAN, INIT, SKIPPED, FAILED, SPUN, KEPT,
        CIRCLE, BUSY, WARNING, DONE, BROKEN, TRACE, FIELD, OUTLINE, LEFT
    }

    private static final int LONGEST_TEXT = 4000;

    private final DataInputStream in;
    private final OutputStream out;
    private byte[] pending = new byte[4096];
    private int size;

    Wire(int port) throws IOException {
        Socket socket = new Socket(Proxy.NO_PROXY);
        socket.connect(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
        socket.setTcpNoDelay(true);
        in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
        out = socket.getOutputStream();
    }

    int readInt() throws IOException {
        return in.readInt();
    }

    long readLong() throws IOException {
        return in.readLong();
    }

    int[] readInts() throws IOException {
        int[] values = new int[in.readInt()];
        for (int i = 0; i < values.length; i++) {
            values[i] = in.readInt();
        }
        return values;
    }

    String readText() throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return new String(bytes, StandardCharsets.UTF_8);
    }

    List<String> readTexts() throws IOException {
        List<String> texts = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            texts.add(readText());
        }
        return texts;
    }

    /** Queues a message whose fields are each an Integer, a Long, a String or an int[]. */
    synchronized void send(Report report, Object... fields) {
        int start = size;
        put(0);
        put(report.ordinal());
        for (Object field : fields) {
            if (field instanceof Integer) {
                put((Integer) field);
            } else if (field instanceof Long) {
                put((int) ((Long) field >> 32));
                put(((Long) field).intValue());
            } else if (field instanceof String) {
                put((String) field);
            } else {
                put(((int[]) field).length);
                for (int value : (int[]) field) {
                    put(value);
                }
            }
        }
        ByteBuffer.wrap(pending).putInt(start, size - start - 4);
    }

    synchronized void flush() {
        try {
            out.write(pending, 0, size);
            size = 0;
        } catch (IOException coreIsGone) {
            Runtime.getRuntime().halt(Worker.OWN_EXIT);
        }
    }

    private void put(int value) {
        reserve(4);
        for (int shift = 24; shift >= 0; shift -= 8) {
            pending[size++] = (byte) (value >> shift);
        }
    }

    private void put(String text) {
        byte[] bytes = text.substring(0, Math.min(text.length(), LONGEST_TEXT)).getBytes(StandardCharsets.UTF_8);
        put(bytes.length);
        reserve(bytes.length);
        System.arraycopy(bytes, 0, pending, size, bytes.length);
        size += bytes.length;
    }

    private void reserve(int bytes) {
        if (size + bytes > pending.length) {
            pending = Arrays.copyOf(pending, 2 * (size + bytes));
        }
    }
}
