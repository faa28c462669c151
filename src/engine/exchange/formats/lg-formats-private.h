/* Each format is read into the configuration's JSON, which is then merged like any other. */
#pragma once

#include "exchange/formats/lg-export.h"
#include "model/json/lg-fields-private.h"

typedef struct
{
  const char *path;
  const char *bytes; /* followed by a NUL */
  gsize size;
  const LgConfig *base; /* or NULL */
  GPtrArray *left_out;  /* or NULL */
} LgRulesFile;

/* Each returns NULL with an error that names the file. */
JsonNode *lg_package_read (const LgRulesFile *file, GError **error);
JsonNode *lg_rule_blocks_read (const LgRulesFile *file, GError **error);
JsonNode *lg_ddl_file_read (const LgRulesFile *file, GError **error);
JsonNode *lg_xml_file_read (const LgRulesFile *file, GError **error);
JsonNode *lg_table_schema_read (const LgRulesFile *file, GError **error);
JsonNode *lg_data_package_read (const LgRulesFile *file, GError **error);
JsonNode *lg_dictionary_read (const LgRulesFile *file, GError **error); /* it needs no bytes */

/* Returns: (transfer full) (nullable): the file's bytes and a NUL, within the limit on size. */
char *lg_rules_file_load (const char *path, gsize *size, GError **error);

/* Returns: (transfer full): the file's name without its folder, .schema and extension. */
char *lg_rules_file_dup_stem (const LgRulesFile *file);

/* Returns: (nullable): the item of this name in any case, as SQL would find it. */
gpointer lg_items_find_any_case (const GPtrArray *items, const char *name);

/* Gives @table a text column for each name that the WHERE clause @sql expects of it. */
void lg_table_add_columns_of_sql (LgTable *table, const char *sql);

/* Returns: (nullable): the string at @key, if @object (nullable) is an object and has one. */
const char *lg_json_find_text (JsonNode *object, const char *key);

void lg_leave_out (GPtrArray *left_out, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* lg-package-waivers.c. A waiver whose rule is gone is not exported, and a new one is refused. */
void lg_table_drop_unfit_waivers (LgTable *table);
void lg_config_leave_out_row_waivers (LgConfig *config, GPtrArray *left_out);
gboolean lg_import_settle_waivers (const LgRulesFile *file, LgConfig *merged, GError **error);

/* lg-package-fixes.c. A package has no fixes of single rows, so pruning by one spares them. */
void lg_config_leave_out_row_fixes (LgConfig *config, GPtrArray *left_out);
void lg_config_keep_row_fixes (LgConfig *merged, const LgConfig *base);

struct _LgPackage
{
  LgConfig *config;        /* valid by itself */
  gboolean has_settings;   /* else the configuration's are defaults, and are not written */
  GPtrArray *items;        /* LgPackageItem */
  GPtrArray *whole_tables; /* names; of the other tables it has only some parts */
  char *project;           /* a path, or NULL */
  GPtrArray *loose_files;  /* LgPackageItem for each input that has lost its folder */
};

/* lg-package-needs.c */

/* Returns: (transfer full): a list of what the package holds only for something else's sake. */
JsonNode *lg_package_list_needs (const LgPackage *package);

/* Takes such a list, the member "needed", out of @root, and puts the project's own in place of all
 * that it names. */
void lg_package_defer_to_project (const LgRulesFile *file, JsonNode *root);

JsonNode *lg_package_to_json (const LgPackage *package);
gboolean lg_package_write_zip (const LgPackage *package, const char *path, GError **error);
gboolean lg_template_write (const LgPackage *package, const char *path, GPtrArray *left_out,
                            GError **error);

/* @config gives the lookups and other tables that @table refers to. */
JsonNode *lg_table_schema_write (const LgTable *table, const LgConfig *config, GPtrArray *left_out);
JsonNode *lg_data_package_write (const LgConfig *config, GPtrArray *left_out);
