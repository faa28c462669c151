#include "lg-test-reader.h"

/* Written for lg_test_json(). */
typedef struct
{
  const char *name;
  const char *text;
  const char *wanted;
} Case;

static const Case cases[] = {
  { "/json/keys-in-any-order", "{'a':1,'b':2}\n\n { 'c' : 3, 'a' : 4 }\r\n{}",
    "a|b|c\n1: 1|2|~\n3: 4|~|3\n4: ~|~|~" },
  { "/json/numbers-stay-exact", "{'a':70000000000000000001,'b':-1.50e-3}",
    "a|b\n1: 70000000000000000001|-1.50e-3" },
  { "/json/words", "{'a':true,'b':null,'c':'','d':' NA '}", "a|b|c|d\n1: true|~|~|NA" },
  { "/json/not-a-number", "{'a':NaN,'b':-Infinity}", "a|b\n1: NaN|-Infinity" },
  { "/json/comma-after-a-record", "{'a':1},\n{'a':2} , \n", "a\n1: 1\n2: 2" },
  { "/json/escapes", "{'\\u0061':'e\\u0308\\t\\ud83d\\ude00\\\\\\/'}", "a\n1: ë\t😀\\/" },
  { "/json/nested-values-are-text", "{'a':[1, {'b':'}'}]}", "a\n1: [1, {\"b\":\"}\"}]" },
  { "/json/broken-lines",
    "{'a':1}\n{'b':\n[1]\n{'a':01}\n{'a':'\\ud83d'}\n{'a':2,'a':3}\n{'a':4} x\n{'a':5}",
    "a\n1: 1\n2: ~ !json\n3: ~ !json\n4: 0 !json\n5: ~ !json\n6: 2 !json\n7: 4 !json\n8: 5" },
  { "/json/array-on-one-line", "[{'a':'],\\'{'},{'b':70000000000000000001},]",
    "a|b\n1: ],\"{|~\n2/1: ~|70000000000000000001" },
  { "/json/array-on-many-lines", "\n[\r\n {\n  'a': [\n   1,\n   2\n  ]\n },\n\n {'a'\n:2}\n]\n",
    "a\n1/3: [1, 2]\n2/10: 2" },
  { "/json/array-with-broken-elements", "[{'a':1},\n7,\n[{}],\n{'a':1\n2},\n{'a':3}]",
    "a\n1: 1\n2: ~ !json\n3: ~ !json\n4: 1 !json\n5/6: 3" },
  { "/json/empty-array", " [ ]\n", "" },
};

static void
test_case (gconstpointer data)
{
  const Case *c = data;
  g_autofree char *text = lg_test_json (c->text);

  lg_test_assert_reads (text, -1, NULL, c->wanted);
}

static void
test_late_key (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (LgReader) reader = NULL;
  g_autofree char *shown = NULL;

  lg_test_repeat (text, "{\"a\":1}\n", 50000);
  g_string_append (text, "{\"late\":2}\n");
  reader = lg_test_open ("extract", text->str, -1, NULL, NULL, NULL);
  shown = lg_test_show (reader, (LgScan){ .n_threads = 4 }, NULL);
  g_assert_true (g_str_has_prefix (shown, "a|late\n1: 1|~\n"));
  g_assert_true (g_str_has_suffix (shown, "\n50001: ~|2"));
}

static void
test_long_array (void)
{
  g_autoptr (GString) text = g_string_new ("[");
  g_autoptr (LgReader) reader = NULL;
  g_autofree char *shown = NULL;

  lg_test_repeat (text, "{\"a\":\r\n\"é\\\"\"},", 100000);
  g_string_append (text, "{\"late\":2}]");
  reader = lg_test_open ("extract", text->str, -1, NULL, NULL, NULL);
  shown = lg_test_show (reader, (LgScan){ .n_threads = 4 }, NULL);
  g_assert_null (strstr (shown, "!json"));
  g_assert_true (g_str_has_suffix (shown, "\n100000: é\"|~\n100001: ~|2"));
}

static void
test_array_refusals (void)
{
  static const char *const broken[][2] = {
    { "[{'a':1},\n{'a':2}", "line 2: this is not a JSON array of objects. It is cut off" },
    { "[{'a':1},\n{'a':[2},\n{'a':3}\n", "line 2" },
    { "[{'a':1}\n{'a':2}]", "comma" },
    { "[{'a':1}]\n[{'a':2}]", "More follows" },
    { "[{'a':'x},\n{'a':2}]", "line 1" },
    { "[{},2]", "none of its elements" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (broken); i++)
    {
      g_autofree char *text = lg_test_json (broken[i][0]);

      lg_test_assert_refused (text, -1, NULL, LG_READ_ERROR_DAMAGED, broken[i][1]);
    }
  lg_test_assert_refused ("[{\"a\":1},\n{\"a\":\"\xE9\"}]", -1, NULL, LG_READ_ERROR_ENCODING,
                          "line 2");
}

static void
test_name_decides (void)
{
  g_autoptr (LgReader) reader = lg_test_open ("a.jsonl", "oops\n{\"a\":1}\n", -1, NULL, NULL, NULL);

  lg_test_assert_shows (reader, "a\n1: ~ !json\n2: 1");
}

static void
test_refusals (void)
{
  g_autoptr (GString) wide = g_string_new (NULL);
  g_autoptr (GString) deep = g_string_new ("{\"a\":");

  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (wide, "{\"k%u\":1}\n", i);
  lg_test_repeat (deep, "[", 200000);
  lg_test_assert_refused (wide->str, -1, NULL, LG_READ_ERROR_LIMIT, "columns");
  lg_test_assert_refused (deep->str, -1, NULL, LG_READ_ERROR_DAMAGED, "JSON Lines");
  lg_test_assert_refused ("{\n \"a\": 1\n}", -1, NULL, LG_READ_ERROR_UNSUPPORTED, "JSON Lines");
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    g_test_add_data_func (cases[i].name, &cases[i], test_case);
  g_test_add_func ("/json/key-that-only-a-late-record-has", test_late_key);
  g_test_add_func ("/json/name-decides-when-the-first-line-is-broken", test_name_decides);
  g_test_add_func ("/json/refusals", test_refusals);
  g_test_add_func ("/json/long-array", test_long_array);
  g_test_add_func ("/json/array-refusals", test_array_refusals);
  return g_test_run ();
}
