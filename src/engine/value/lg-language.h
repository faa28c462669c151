/* The language of messages. */
#pragma once

/* Finds the translations: the installed ones, or those under LOADGATE_LOCALE_DIR, which lets a
 * program speak them from its build folder. Call it after setlocale(). */
void lg_language_init (void);
