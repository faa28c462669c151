/* Connections, query inputs, datasets and schedules. */
#include "lg-test-config.h"

#define SOURCE(source, input)                                                                      \
  "{'format': 1, 'tables': [{'name': 't', 'key': ['id'], 'columns': [{'name': 'id'}, "             \
  "{'name': 'at', 'type': 'datetime'}]}], 'connections': [{'name': 'db'}], "                       \
  "'sources': [{'name': 's', " source "'inputs': [{'table': 't', " input "}]}]}"
#define QUERY "'connection': 'db', 'query': 'SELECT 1'"
#define UPDATED QUERY ", 'dataset': {'updated': 'at'}"
#define INCREMENTAL "'incremental': true, "

static void
test_an_address_holds_no_password (void)
{
  static const struct
  {
    const char *address;
    const char *refusal;
  } cases[] = {
    { "data/shop 2024.db" },
    { "passwords.sqlite" },
    { "postgresql://" },
    { "postgres://me@one:5432,[::1]:5433/shop?sslmode=require&sslkey=my.key&passfile=mine" },
    { "postgresql://host:5432/shop?user=me@corp" },
    { "postgresql://me:sesame@host/shop", "holds a password" },
    { "postgresql://me:sesame/too@host/shop", "holds a password" },
    { "postgresql://me@corp:sesame@host/shop", "holds a password" },
    { "postgresql://host/shop?password=sesame", "holds a password" },
    { "postgresql://host/shop?user=me&pass%77ord=sesame", "holds a password" },
    { "postgresql://host/shop?sslpassword=sesame", "holds a password" },
    { "host=db password = sesame", "holds a password" },
    { "Server=db;Pwd=sesame", "holds a password" },
    { "odbc:DSN=shop;UID=me@corp;PRIV_KEY_FILE=my.p8" },
    { "ODBC: driver = {A;B}}} ; Database=passwords;" },
    { "odbc:PWD=sesame;DSN=shop", "holds a password" },
    { "odbc:DSN=shop;\n Password = {sesame}", "holds a password" },
    { "odbc:DSN=shop;Token=sesame", "holds a password" },
    { "odbc:DSN=shop;UID=me/sesame", "holds a password" },
    { "odbc:DSN=shop;pqopt={password=sesame}", "holds a password" },
    { "odbc:DSN=shop;SAVEFILE=shop.dsn", "cannot use" },
    { "odbc:DSN={shop;PWD=sesame", "one data source or one driver" },
    { "odbc:DSN=shop;Driver=SQLite3", "one data source or one driver" },
    { "odbc:Server=db", "one data source or one driver" },
    { "DSN=shop", "Put “odbc:” before it" },
    { "host=db dbname=shop", "a URI such as" },
    { "mysql://host/shop", "a URI such as" },
    { " ", "a URI such as" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (LgConnection) connection = lg_connection_new ("db", cases[i].address);
      g_autoptr (GError) error = NULL;

      g_test_message ("%s", cases[i].address);
      g_assert_cmpint (lg_connection_validate (connection, &error), ==, cases[i].refusal == NULL);
      if (error == NULL)
        continue;
      lg_assert_contains (error->message, cases[i].refusal);
      g_assert_null (strstr (error->message, "sesame"));
    }
}

static void
test_what_cannot_be_extracted_is_refused (void)
{
  static const char *const cases[][2] = {
    { SOURCE ("", QUERY ", 'file': 'a.csv'"), "input “t”: Give either" },
    { SOURCE ("", "'query': 'SELECT 1'"), "“connection” is missing" },
    { SOURCE ("", "'connection': 'db'"), "“query” is missing" },
    { SOURCE ("", "'connection': 'other', 'query': 'SELECT 1'"), "no connection “other”" },
    { SOURCE ("", "'dataset': {'type': 'event', 'updated': 'at'}"), "“created” is missing" },
    { SOURCE ("", "'dataset': {'updated': 'id'}"), "must be a datetime column" },
    { SOURCE ("", "'dataset': {'subject': 'people'}"), "“identifier” is missing" },
    { SOURCE ("", "'dataset': {'subject': 'people', 'identifier': 'x'}"), "no column “x”" },
    { SOURCE (INCREMENTAL, "'file': 'a.csv'"), "Only a query" },
    { SOURCE (INCREMENTAL, QUERY), "“updated”" },
    { SOURCE (INCREMENTAL "'strategy': 'replace', ", UPDATED), "would delete" },
    { SOURCE (INCREMENTAL, UPDATED ", 'transforms': [{'column': 'at', 'expression': 'at'}]"),
      "before transforms" },
    { SOURCE ("'schedule': {'at': '06:00'}, ", QUERY), "“every” is missing" },
    { SOURCE ("'schedule': {'every': 'day', 'at': '24:00'}, ", QUERY), "like 06:30" },
    { SOURCE ("'schedule': {'every': 'month', 'day': 32}, ", QUERY), "1 to 31" },
    { SOURCE ("'schedule': {'every': 'day', 'time_zone': 'Mars'}, ", QUERY), "time zone" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = lg_test_json (cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (lg_config_from_text (text, NULL, &error));
      lg_assert_contains (error->message, cases[i][1]);
    }
}

static void
test_a_dataset_follows_a_renamed_column (void)
{
  g_autoptr (LgConfig) config = lg_test_load_config (SOURCE (
      "", "'dataset': {'created': 'at', 'updated': 'at', 'subject': 's', 'identifier': 'at'}"));

  g_ptr_array_unref (lg_config_rename_column (config, "t", "at", "when"));
  g_assert_true (lg_config_validate (config, NULL));
}

static gint64
parse_utc (const char *text)
{
  g_autofree char *whole = g_strconcat (text, ":00Z", NULL);
  g_autoptr (GDateTime) time = g_date_time_new_from_iso8601 (whole, NULL);

  return g_date_time_to_unix (time) * G_USEC_PER_SEC;
}

static void
test_schedules_find_their_times (void)
{
  static char berlin[] = "Europe/Berlin", kolkata[] = "Asia/Kolkata";
  static char quarter_past[] = "0:15", morning[] = "06:30", night[] = "02:30";
  static const struct
  {
    LgSchedule schedule;
    const char *now, *latest, *next;
  } cases[] = {
    { { LG_EVERY_HOUR, quarter_past }, "2024-03-01T09:14", "2024-03-01T08:15", "2024-03-01T09:15" },
    { { LG_EVERY_HOUR, .time_zone = kolkata },
      "2024-03-01T09:30",
      "2024-03-01T09:30",
      "2024-03-01T10:30" },
    { { LG_EVERY_DAY }, "2024-03-01T00:00", "2024-03-01T00:00", "2024-03-02T00:00" },
    { { LG_EVERY_WEEKDAY, morning }, "2024-03-03T12:00", "2024-03-01T06:30", "2024-03-04T06:30" },
    { { LG_EVERY_WEEK, morning, .weekday = 4 },
      "2024-03-01T06:29",
      "2024-02-23T06:30",
      "2024-03-01T06:30" },
    { { LG_EVERY_MONTH, morning, .day = 31 },
      "2024-03-31T06:29",
      "2024-02-29T06:30",
      "2024-03-31T06:30" },
    { { LG_EVERY_MONTH, .day = 1 }, "2024-03-01T00:01", "2024-03-01T00:00", "2024-04-01T00:00" },
    /* Berlin has no 02:30 on 31 March, and two on 27 October. */
    { { LG_EVERY_DAY, night, .time_zone = berlin },
      "2024-03-31T12:00",
      "2024-03-31T01:00",
      "2024-04-01T00:30" },
    { { LG_EVERY_DAY, night, .time_zone = berlin },
      "2024-10-27T00:45",
      "2024-10-26T00:30",
      "2024-10-27T01:30" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      gint64 now = parse_utc (cases[i].now), next = parse_utc (cases[i].next);

      g_test_message ("%s", cases[i].now);
      g_assert_cmpint (lg_schedule_find_latest (&cases[i].schedule, now), ==,
                       parse_utc (cases[i].latest));
      g_assert_cmpint (lg_schedule_find_latest (&cases[i].schedule, next - 1), ==,
                       parse_utc (cases[i].latest));
      g_assert_cmpint (lg_schedule_find_latest (&cases[i].schedule, next), ==, next);
      g_assert_cmpint (lg_schedule_find_next (&cases[i].schedule, now), ==, next);
      g_assert_cmpint (lg_schedule_find_next (&cases[i].schedule, next - 1), ==, next);
      g_assert_cmpint (lg_schedule_find_next (&cases[i].schedule, next), >, next);
    }
  g_assert_cmpint (lg_schedule_find_latest (&(LgSchedule){ LG_EVERY_NEVER }, g_get_real_time ()),
                   ==, 0);
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/extraction/an-address-holds-no-password", test_an_address_holds_no_password);
  g_test_add_func ("/extraction/what-cannot-be-extracted-is-refused",
                   test_what_cannot_be_extracted_is_refused);
  g_test_add_func ("/extraction/a-dataset-follows-a-renamed-column",
                   test_a_dataset_follows_a_renamed_column);
  g_test_add_func ("/extraction/schedules-find-their-times", test_schedules_find_their_times);
  return g_test_run ();
}
