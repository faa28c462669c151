/* Rules from CREATE TABLE statements. */
#include "../../model/lg-test-config.h"
#include "exchange/formats/ddl/lg-ddl.h"
#include "exchange/formats/lg-import.h"

#define PARTS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* Returns: (transfer full): the configuration's JSON and what was left out, or else the error. */
static char *
dup_outcome (const LgConfig *config, const GPtrArray *left_out, const GError *error)
{
  g_autofree char *json = config != NULL ? lg_test_show_json (lg_config_to_json (config)) : NULL;
  g_autofree char *notes = lg_test_join (left_out);

  return config != NULL ? g_strdup_printf ("%s <%s>", json, notes) : g_strdup (error->message);
}

static char *
import_text (const char *sql, const LgConfig *base)
{
  g_autoptr (LgTableScript) script = lg_table_script_new ("t.sql", sql);
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autoptr (LgConfig) config = lg_import_read_script (script, base, FALSE, left_out, &error);

  return dup_outcome (config, left_out, error);
}

static char *
import_bytes (const char *bytes, gssize size)
{
  g_autofree char *path = lg_test_path ("Target.SQL");
  g_autoptr (GPtrArray) left_out = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) error = NULL;
  g_autoptr (LgConfig) config = NULL;

  g_assert_true (g_file_set_contents (path, bytes, size, NULL));
  config = lg_import_read (path, NULL, FALSE, left_out, &error);
  return dup_outcome (config, left_out, error);
}

static char *
read_script (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "fuzz/seeds/ddl", name, NULL);

  return lg_test_read (path);
}

static void
assert_script_gives (const char *name, const char *const *parts)
{
  g_autofree char *sql = read_script (name);
  g_autofree char *outcome = import_text (sql, NULL);

  for (; *parts != NULL; parts++)
    lg_assert_contains (outcome, *parts);
  g_assert_null (strstr (outcome, "never"));
}

static void
test_postgres (void)
{
  assert_script_gives (
      "postgres.sql",
      PARTS ("{'name':'orders.state','values':['open','it's shut']}", "'values':['S','XL']",
             ("{'name':'id','type':'integer'},"
              "{'name':'E-Mail','description':'Where bills go','required':true,'unique':true}"),
             "'references':{'table':'customers','column':'id'}", "'key':['id']",
             "'kind':'not_empty','column':'state'", "'column':'discount','before':3,'after':2",
             "'column':'discount','min':0,'max':100", "'op':'less_or_equal','other':'sent'",
             "not checked: tags (text[])", "not checked: CREATE UNIQUE INDEX lower_mail",
             "not checked: CONSTRAINT odd CHECK (((id % (2)::bigint) = 1))>"));
}

static void
test_sql_server (void)
{
  assert_script_gives (
      "sql-server.sql",
      PARTS ("'name':'Order Lines','key':['Id']", "'values':['USD','EUR']",
             "'column':'Größe [cm]','min':0,'max':255", "'column':'Currency','max':3",
             "{'name':'Currency','required':true", "{'name':'Note'}",
             "{'name':'Paid','type':'boolean'}", "{'name':'Made','type':'datetime','unique':true}]",
             "'min':'1753-01-01T00:00:00'", "'min':0,'min_inclusive':false,'max':1000.5",
             "left out: Total, Version.", "leads to “Currencies”, and there is no such table.>"));
}

static void
test_oracle (void)
{
  assert_script_gives (
      "oracle.sql",
      PARTS ("'description':'Everybody','key':['ID']",
             ("{'name':'ID','type':'integer'},{'name':'NAME','required':true},"
              "{'name':'TEAM','required':true}"),
             "{'name':'HIRED','type':'datetime'}", "'references':{'table':'STAFF','column':'ID'}",
             "'column':'ID','before':6}", "'column':'BOSS','after':0}", "'min':1,'max':9000}]",
             "'kind':'no_duplicates','columns':['NAME','TEAM']", "too long in: NAME.", "TRIGGER"));
}

static void
test_mysql (void)
{
  assert_script_gives (
      "mysql.sql",
      PARTS (
          "'description':'For sale','key':['id']", "'values':['a','b,c']",
          "{'name':'id','type':'integer'},{'name':'key','description':'Ann's; own','unique':true}",
          "{'name':'live','type':'boolean'}", "{'name':'seen','type':'datetime'}]",
          "'min':0,'max':4294967295", "'op':'not_in','values':['x']", "'column':'key','min':2",
          "only in case for duplicates, which Loadgate does not, in: key.>"));
}

static void
test_odd_statements (void)
{
  static const char *const cases[][2] = {
    { "create table t (key text, index int8, comment text, period date)",
      "[{'name':'key'},{'name':'index','type':'integer'},{'name':'comment'},{'name':'period','type'"
      ":'date'}]}]} <>" },
    { "create table t (\nprompt text,\nrem varchar2(5))", "{'name':'prompt'},{'name':'rem'}]" },
    { "create table t (a text); create table t (b text)",
      "'tables':[{'name':'t','columns':[{'name':'b'}]}]" },
    { "create table a.t (x text); create table b.t (y text); alter table b.t add unique (y)",
      "{'name':'b_t','columns':[{'name':'y','unique':true}]}" },
    { "create table p (a text, b text, primary key (a, b));"
      "create table c (x text, y text, foreign key (x, y) references p (b, a))",
      "'references':[{'columns':['y','x'],'table':'p'}]" },
    { "create table p (a text not null); create table c (b text) inherits (p)",
      "[{'name':'a','required':true},{'name':'b'}]" },
    { "create table p (a text) partition by list (a); create table c (a text); create table d "
      "partition of p default;"
      "alter table only p attach partition c for values in ('x')",
      "'tables':[{'name':'p','columns':[{'name':'a'}]}]} <>" },
    { "create table t (a text, b text not null, constraint u unique (b)); alter table t drop "
      "column a,"
      " drop constraint u, alter b drop not null, add c date",
      "[{'name':'b'},{'name':'c','type':'date'}]}]} <>" },
    { "create table t (a text); alter table t rename a to b", "not checked: rename a to b>" },
    { "create table t (a text); alter table u add unique (a)",
      "not created before it: alter table u" },
    { "create table t (a text); create table u as select 1",
      "lists no columns: create table u as" },
    { "create table t (a text); DO $$ BEGIN ALTER TABLE t ADD UNIQUE (a); END $$",
      "<Line 1: statements inside" },
    { "create table t (a text, b text); create unique index i on t (a) where b is null",
      "not checked: create unique" },
    { "create table t (a text check (a > 5))", "not checked: check (a > 5)>" },
    { "create table t (a text check (a is null or length(a) = 2))",
      "}]} <Table “t”: This is not checked" },
    { "create table t (a date check (a <= current_date))", "not checked: check (a <=" },
    { "create table t (a int8 check (0 < a))", "'min':0,'min_inclusive':false}" },
    { "create table t (a uuid)", "'standard':'uuid'" },
    { "create table t (a number(3,-2), b numeric(2,4))", "'column':'a','before':5}" },
    { "create table t (a text, b text",
      "t.sql: In the statement on line 1, the brackets do not pair up" },
    { "\ncreate table t (a text default 'x)", "starts on line 2 is never closed" },
    { "create table caf\xe9 (a text)", "line 1 is not UTF-8" },
    { "select 1", "There is no CREATE TABLE" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *outcome = import_text (cases[i][0], NULL);

      lg_assert_contains (outcome, cases[i][1]);
    }
}

static void
test_a_table_keeps_its_names_and_settings (void)
{
  g_autoptr (LgConfig) base = lg_test_load_config (
      "{'format': 1, 'tables': [{'name': 'staff', 'key': ['id'], 'columns': [{'name': 'id'},"
      " {'name': 'Hired On', 'type': 'date', 'format': '%d/%m/%Y'}]},"
      " {'name': 'teams', 'key': ['code'], 'columns': [{'name': 'code'}]}]}");
  g_autofree char *outcome = import_text (
      "CREATE TABLE STAFF (ID TEXT, HIRED_ON DATE NOT NULL, TEAM TEXT REFERENCES TEAMS)", base);

  lg_assert_contains (
      outcome,
      "{'name':'staff','key':['id'],'columns':[{'name':'id'},{'name':'Hired On','type':'date',"
      "'required':true,'format':'%d/%m/%Y'},"
      "{'name':'TEAM','references':{'table':'teams','column':'code'}}]}");
}

static void
test_files_are_read_as_tools_save_them (void)
{
  g_autofree char *sql = read_script ("sql-server.sql");
  g_autofree char *expected = import_bytes (sql, -1);
  g_autoptr (GString) marked = g_string_prepend (g_string_new (sql), "\xEF\xBB\xBF");

  g_string_replace (marked, "\n", "\r\n", 0);
  for (const char *const *encoding = PARTS ("UTF-8", "UTF-16LE", "UTF-16BE"); *encoding != NULL;
       encoding++)
    {
      gsize size;
      g_autofree char *bytes = g_convert (marked->str, -1, *encoding, "UTF-8", NULL, &size, NULL);
      g_autofree char *outcome = import_bytes (bytes, (gssize) size);

      g_assert_cmpstr (outcome, ==, expected);
    }
  g_free (expected);
  expected = import_bytes ("c\0r\0", 4);
  lg_assert_contains (expected, "is not plain text");
}

/* Whatever is cut out of a script, it gives tables or a message. */
static void
test_damaged_scripts (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (7);

  for (const char *const *name =
           PARTS ("postgres.sql", "sql-server.sql", "oracle.sql", "mysql.sql");
       *name != NULL; name++)
    for (guint i = 0; i < 150; i++)
      {
        g_autofree char *sql = read_script (*name);
        g_autoptr (GString) damaged = g_string_new (sql);
        g_autofree char *outcome = NULL;

        g_string_erase (damaged, g_rand_int_range (random, 0, (gint32) damaged->len - 30),
                        g_rand_int_range (random, 1, 30));
        outcome = import_text (damaged->str, NULL);
        g_assert_true (g_utf8_validate (outcome, -1, NULL));
        g_assert_true (g_str_has_prefix (outcome, "{'format'")
                       || g_str_has_prefix (outcome, "t.sql: "));
      }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/ddl/postgres", test_postgres);
  g_test_add_func ("/ddl/sql-server", test_sql_server);
  g_test_add_func ("/ddl/oracle", test_oracle);
  g_test_add_func ("/ddl/mysql", test_mysql);
  g_test_add_func ("/ddl/odd-statements", test_odd_statements);
  g_test_add_func ("/ddl/a-table-keeps-its-names-and-settings",
                   test_a_table_keeps_its_names_and_settings);
  g_test_add_func ("/ddl/files-are-read-as-tools-save-them",
                   test_files_are_read_as_tools_save_them);
  g_test_add_func ("/ddl/damaged-scripts", test_damaged_scripts);
  return g_test_run ();
}
