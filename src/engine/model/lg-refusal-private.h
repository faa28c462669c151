/* Making refusals: the cause first, then each place around it. Every function returns FALSE. */
#pragma once

#include <glib.h>

/* Sets an LG_MODEL_ERROR_INVALID. */
gboolean lg_refuse (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The same, for a table, column or lookup that is not there. */
gboolean lg_refuse_unknown (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The same, for a @key without a value. */
gboolean lg_refuse_missing (GError **error, const char *key);

/* The same, for the value of @key, which becomes the innermost place. */
gboolean lg_refuse_key (GError **error, const char *key, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Gives forms another sentence for the cause, where it quotes JSON. */
gboolean lg_reword_for_forms (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Puts the place, such as `table “t”: `, before the error's message. With a NULL @kind, @name is a
 * JSON key. */
gboolean lg_refuse_in (GError **error, const char *kind, const char *name);

/* The same for a rule, guard or check, which forms know by its @name (nullable). */
gboolean lg_refuse_in_coded (GError **error, const char *kind, const char *code, const char *name);
