package org.mutastic.probe;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** What some fields and array elements held, so that it can be put back. It notes no more than it has room for. */
final class Undo {
    static final Undo NONE = new Undo(0);

    private final int room;
    private final List<Note> notes = new ArrayList<>();

    private static final class Note {
        private Field field;
        private Object owner;
        private int index;
        private Object value;
    }

    Undo(int room) {
        this.room = room;
    }

    void note(Field field, Object owner) throws IllegalAccessException {
        if (notes.size() < room && !Modifier.isFinal(field.getModifiers())) {
            add(owner, field.get(owner)).field = field;
        }
    }

    void note(Object array, int index) {
        if (notes.size() < room) {
            add(array, Array.get(array, index)).index = index;
        }
    }

    void putBack() {
        try {
            for (Note note : notes) {
                if (note.field != null) {
                    note.field.set(note.owner, note.value);
                } else {
                    Array.set(note.owner, note.index, note.value);
                }
            }
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private Note add(Object owner, Object value) {
        Note note = new Note();
        note.owner = owner;
        note.value = value;
        notes.add(note);
        return note;
    }
}
