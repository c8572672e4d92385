/* frame_kinds.h: the first byte of a stack map frame (JVMS 4.7.4).
 *
 *     0..63 same    64..127 one stack item    247 one item, extended    248..250 chop
 *     251 same, extended    252..254 append    255 full */
#ifndef MT_FRAME_KINDS_H
#define MT_FRAME_KINDS_H
enum {
    FRAME_ONE_ITEM = 64,
    FRAME_RESERVED = 128,
    FRAME_ONE_ITEM_EXTENDED = 247,
    FRAME_SAME_EXTENDED = 251,
    FRAME_FULL = 255,
};
#endif
