/* What the files of validation share. Callers add the place to each error. */
#pragma once

#include "model/lg-model-private.h"

/* Each returns NULL, with @error, if there is none. @key is the setting that should name it. */
const LgColumn *lg_require_column (const LgTable *table, const char *key, const char *name,
                                   GError **error);
const LgTable *lg_require_table (const LgConfig *config, const char *name, GError **error);

/* Each must exist, and be listed once. */
gboolean lg_require_columns (const LgTable *table, const char *key, const GPtrArray *names,
                             GError **error);

/* Refuses a column whose values cannot be compared with @column's. */
gboolean lg_require_comparable (const LgTable *table, const LgColumn *column, const char *key,
                                const char *other, GError **error);
gboolean lg_require_literal (const char *literal, LgType type, GError **error);
gboolean lg_require_pattern (const char *source, GError **error);
gboolean lg_require_time_zone (const char *name, GError **error); /* NULL is fine */
gboolean lg_require_text (const char *key, const char *text, GError **error);
gboolean lg_require_code (const char *code, GError **error);

/* Refuses @items without a name, or with one that another has. */
gboolean lg_require_names (const GPtrArray *items, const char *kind, gboolean any_case,
                           GError **error);

/* Refuses an operator or a kind of rule, with its @name and @label, for a column of @type. */
gboolean lg_refuse_for_type (const char *name, const char *label, LgType type, GError **error);

/* Refuses an @impact that would remove a @column (nullable) of the key. */
gboolean lg_require_removable (const LgTable *table, const char *column, LgImpact impact,
                               GError **error);

gboolean lg_types_are_comparable (LgType a, LgType b);

/* For a rule, check or column that has @kind. @tested (nullable) is the column that it tests. */
gboolean lg_kind_validate (const LgKind *kind, gconstpointer item, const LgColumn *tested,
                           const LgTable *table, GError **error);

gboolean lg_table_validate (const LgTable *table, const LgConfig *config, GError **error);
gboolean lg_extraction_validate (const LgSource *source, const LgConfig *config, GError **error);
gboolean lg_reading_validate (const LgReadSettings *settings, const GPtrArray *map,
                              const LgTable *table, GError **error);

gboolean lg_table_validate_relations (const LgTable *table, const LgConfig *config, GError **error);
gboolean lg_input_validate_relations (const LgInput *input, const LgSource *source,
                                      const LgConfig *config, GError **error);

/* Refuses a strategy that an input with `where` cannot have. */
gboolean lg_strategy_check_condition (LgStrategy strategy, GError **error);
