/* CREATE TABLE statements, read into a new project and then over what they gave. */
#include "lg-fuzz.h"

#include "exchange/formats/ddl/lg-ddl.h"

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autofree char *sql = g_strndup (size > 0 ? (const char *) data : "", size);
  g_autoptr (LgTableScript) script = lg_table_script_new ("fuzz", sql);
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autoptr (LgConfig) config = lg_import_read_script (script, NULL, FALSE, left_out, &error);
  g_autoptr (LgConfig) again =
      config != NULL ? lg_import_read_script (script, config, FALSE, NULL, NULL) : NULL;

  g_assert_true ((config == NULL) == (error != NULL));
  g_assert_true (again == NULL || again->tables->len == config->tables->len);
  for (guint i = 0; i < left_out->len; i++)
    g_assert_true (g_utf8_validate (left_out->pdata[i], -1, NULL));
  return 0;
}
