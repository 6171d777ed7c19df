#pragma once

/* Tunes the allocator, where the C library allows it. Call it first, before there is a thread. */
void tp_memory_prepare(void);
