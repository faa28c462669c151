#include "exchange/formats/ddl/lg-ddl.h"
#include "exchange/formats/ddl/lg-ddl-private.h"

#include "model/lg-config-json.h"

#include <glib/gi18n-lib.h>

#define UTF8_MARK "\xEF\xBB\xBF"

static JsonNode *
read_script (const LgTableScript *script, const LgConfig *base, GPtrArray *left_out, GError **error)
{
  const char *text =
      script->sql + (g_str_has_prefix (script->sql, UTF8_MARK) ? strlen (UTF8_MARK) : 0);
  LgVendor vendor = script->vendor != LG_VENDOR_OTHER ? script->vendor : lg_ddl_guess_vendor (text);
  g_autoptr (LgArena) arena = lg_arena_new ();
  g_autoptr (GPtrArray) statements =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func (lg_ddl_definition_free);
  g_autoptr (GPtrArray) types = g_ptr_array_new_with_free_func (lg_ddl_definition_free);
  g_autoptr (LgConfig) config = lg_config_new ();

  /* The comments that MySQL runs hold settings, views and triggers. */
  LgLexFlags syntax = vendor == LG_VENDOR_OTHER
                          ? LG_LEX_DOLLARS
                          : lg_vendor_get_syntax (vendor) & ~LG_LEX_RUN_COMMENTS;
  LgDdl ddl = { text, vendor, syntax, arena, statements, tables, types, left_out, base, config };

  if (lg_ddl_read_statements (&ddl, error))
    {
      lg_ddl_make_tables (&ddl);
      if (script->lacks_checks)
        lg_leave_out (left_out, _ ("The database did not tell the table’s CHECK constraints."));
      if (config->tables->len > 0)
        return lg_config_to_json (config);
      lg_refuse (error, _ ("There is no CREATE TABLE statement that lists columns. Have the "
                           "database’s own tool write one for the table."));
    }
  g_prefix_error (error, "%s: ", script->origin);
  return NULL;
}

/* SQL Server's tools save UTF-16, with a byte-order mark. */
JsonNode *
lg_ddl_file_read (const LgRulesFile *file, GError **error)
{
  gboolean is_wide =
      g_str_has_prefix (file->bytes, "\xFF\xFE") || g_str_has_prefix (file->bytes, "\xFE\xFF");
  gsize size = file->size;
  g_autofree char *converted =
      is_wide ? g_convert (file->bytes, (gssize) file->size, "UTF-8", "UTF-16", NULL, &size, NULL)
              : NULL;
  const char *text = is_wide ? converted : file->bytes;

  if (text == NULL || strlen (text) != size)
    {
      lg_refuse (
          error,
          _ ("%s is not plain text. Save the statements as UTF-8, without the tables’ data."),
          file->path);
      return NULL;
    }
  return read_script (&(LgTableScript){ (char *) file->path, (char *) text }, file->base,
                      file->left_out, error);
}

LgConfig *
lg_import_read_script (const LgTableScript *script, const LgConfig *base, gboolean prune,
                       GPtrArray *left_out, GError **error)
{
  g_autoptr (JsonNode) incoming = read_script (script, base, left_out, error);

  return incoming != NULL ? lg_config_merge (base, incoming, prune, script->origin, error) : NULL;
}
