/* Configuration. Whatever is accepted must be written in a form that is accepted again, unchanged.
 */
#include "lg-fuzz.h"

#include "model/lg-config-json.h"

static char *
dup_text (const LgConfig *config)
{
  g_autoptr (JsonNode) node = lg_config_to_json (config);

  return lg_json_dup_text (node, FALSE);
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (JsonNode) root = lg_json_parse ((const char *) data, (gssize) size, "fuzz", &error);
  g_autoptr (LgConfig) config = root != NULL ? lg_config_from_json (root, "fuzz", &error) : NULL;
  g_autoptr (LgConfig) again = NULL;
  g_autofree char *text = NULL;
  g_autofree char *text_again = NULL;

  g_assert_true ((config == NULL) == (error != NULL));
  if (config == NULL)
    return 0;
  g_ptr_array_unref (lg_config_list_warnings (config));
  text = dup_text (config);
  again = lg_config_from_text (text, "written", &error);
  g_assert_no_error (error);
  text_again = dup_text (again);
  g_assert_cmpstr (text_again, ==, text);
  return 0;
}
