/* Random jobs on tables that use every relation at once. Whatever they are, simulating, committing,
 * undoing and saving agree, the stored rows stay whole and pass their rules, and loading the same
 * extracts again changes nothing. */
#include "lg-test-desk.h"

#define N_SEEDS 6
#define N_JOBS 10

static const char config[] =
    "'lookups': [{'name': 'kinds', 'table': 'kind', 'column': 'id'}], 'tables': ["
    "{'name': 'kind', 'key': ['id'], 'columns': [{'name': 'id'}]},"
    "{'name': 'person', 'key': ['id'], 'custom_keys': 'alias',"
    " 'rules': [{'code': 'apart', 'kind': 'sql', 'invalid_when': 'substr(town, 2) = substr(mail, "
    "2)'}], 'columns': [{'name': 'id', "
    "'generate': 'g000'},"
    " {'name': 'mail', 'unique': true}, {'name': 'town'}, {'name': 'up', 'references': {'table': "
    "'person'}}, {'name': 'sync'}],"
    " 'inherit': {'from': 'up', 'columns': {'town': 'town'}, 'status': 'sync'}},"
    "{'name': 'home', 'key': ['id'], 'parent': 'person', 'columns': [{'name': 'id'}, {'name': "
    "'person', 'required': true, 'references': {'table': 'person'}},"
    " {'name': 'kind', 'lookup': 'kinds'}, {'name': 'town'}, {'name': 'sync'}, {'name': 'rank', "
    "'type': 'integer', 'ordinal': "
    "{'active_when': {'column': 'town', 'op': 'is_not_null'}}}],"
    " 'inherit': {'from': 'person', 'columns': {'town': 'town'}, 'status': 'sync'},"
    " 'rules': [{'code': 'few', 'kind': 'range', 'column': 'rank', 'max': 3},"
    " {'code': 'near', 'kind': 'pattern', 'column': 'town', 'pattern': '[0-7]'}],"
    " 'guards': [{'code': 'g', 'threshold': 99, 'reject_below_threshold': true, 'when': {'column': "
    "'town', 'new': {'op': 'equals', 'value': 't0'}}}]},"
    "{'name': 'knows', 'key': ['person', 'other'], 'parent': 'person', 'columns': [{'name': "
    "'person', 'references': {'table': 'person'}},"
    " {'name': 'other', 'references': {'table': 'person'}}]}],"
    "'sources': [{'name': 'crm', 'delta': true, 'system': 'CRM', 'inputs': [{'table': 'person', "
    "'custom_key': {'header': 'ref'}}]}]";

static const char *const faults[] = {
  "SELECT id FROM person WHERE up NOT IN (SELECT id FROM person) OR id LIKE 'TEMP%'",
  "SELECT id FROM home WHERE person NOT IN (SELECT id FROM person)",
  "SELECT person FROM knows WHERE person NOT IN (SELECT id FROM person) OR other NOT IN (SELECT id "
  "FROM person)",
  "SELECT value FROM alias WHERE person NOT IN (SELECT id FROM person) OR item = 'retired' AND "
  "value IN (SELECT id FROM person)",
  "SELECT mail FROM person WHERE mail NOTNULL GROUP BY mail HAVING count(*) > 1",
  "SELECT h.id FROM home h JOIN person p ON p.id = h.person WHERE h.sync = 'synced' AND h.town IS "
  "NOT p.town",
  "SELECT c.id FROM person c JOIN person p ON p.id = c.up WHERE c.sync = 'synced' AND c.town IS "
  "NOT p.town",
  "SELECT id FROM person WHERE (up ISNULL) <> (sync ISNULL) OR sync = 'disqualified' OR up = id",
  "SELECT person FROM home GROUP BY person HAVING count(DISTINCT rank) <> count(*) OR max(rank) <> "
  "count(*)",
};

/* Each letter of @kinds is a column: its values are that letter and a digit; a capital's may be
 * empty. R is a rank, and S a status. */
static void
add_rows (LgDesk *desk, GRand *random, const char *table, const char *headers, const char *kinds,
          int most)
{
  g_autoptr (GString) csv = g_string_new (headers);

  for (int row = g_rand_int_range (random, 1, most + 1); row > 0; row--)
    for (const char *kind = kinds; *kind != '\0'; kind++)
      {
        g_string_append_c (csv, kind == kinds ? '\n' : ',');
        if (g_ascii_isupper (*kind) && g_rand_boolean (random))
          continue;
        if (*kind == 'R')
          g_string_append_printf (csv, "%d", g_rand_int_range (random, 1, 4));
        else if (*kind == 'S')
          g_string_append (csv, g_rand_boolean (random) ? "synced" : "unsynced");
        else
          g_string_append_printf (csv, "%c%d", g_ascii_tolower (*kind),
                                  g_rand_int_range (random, 0, 10));
      }
  lg_desk_add (desk, table, csv->str);
}

static void
make_job (LgDesk *desk, GRand *random, int kind)
{
  static const LgStrategy of_pairs[] = { LG_STRATEGY_BULK_MERGE, LG_STRATEGY_REPOINT };

  if (kind < 2)
    {
      desk->request->strategy = of_pairs[kind];
      add_rows (desk, random, "person", "from,to", "pp", 3);
    }
  else if (kind == 2)
    {
      desk->request->strategy = LG_STRATEGY_DELETE;
      add_rows (desk, random, "person", "id", "p", 2);
      add_rows (desk, random, "kind", "id", "k", 3);
    }
  else if (kind == 3)
    {
      lg_desk_use_source (desk, "crm");
      add_rows (desk, random, "person", "ref,id,town", "cPT", 4);
    }
  else
    {
      add_rows (desk, random, "kind", "id", "k", 12);
      add_rows (desk, random, "person", "id,mail,town,up", "pMTP", 12);
      add_rows (desk, random, "home", "id,person,town,kind,rank,sync", "hpTKRS", 8);
      add_rows (desk, random, "knows", "person,other", "pp", 5);
    }
}

static char *
dump (LgDesk *desk)
{
  return lg_desk_query (
      desk, "SELECT json_array(id, mail, town, up, sync) FROM person UNION ALL SELECT "
            "json_array(id, person, kind, town, sync, rank) FROM home UNION ALL SELECT "
            "json_array(person, other) FROM knows UNION ALL SELECT json_array(value, person) FROM "
            "alias UNION ALL SELECT id FROM kind ORDER BY 1");
}

static void
assert_stored_rows_pass (LgDesk *desk)
{
  g_autofree char *line = NULL;

  desk->request->kind = LG_JOB_CHECK;
  line = lg_desk_run (desk, LG_MODE_TEST, NULL);
  if (!g_str_has_prefix (line, "passed"))
    g_error ("The stored rows give: %s", line);
}

static void
assert_reloading_changes_nothing (LgDesk *desk, GRand *random, int kind)
{
  g_autofree char *before = dump (desk);

  make_job (desk, random, kind);
  g_free (lg_desk_run (desk, LG_MODE_SAVE, NULL));
  lg_assert_text (dump (desk), before);
}

static void
test_the_stored_rows_stay_whole (void)
{
  for (guint32 seed = 0; seed < (g_test_slow () ? 100 * N_SEEDS : N_SEEDS); seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autoptr (LgDesk) desk = lg_desk_new (config);

      for (guint job = 0; job < N_JOBS; job++)
        {
          g_autofree char *line = NULL;
          int kind = job < 2 ? 4 : g_rand_int_range (random, 0, 6);
          g_autoptr (GRand) again = g_rand_copy (random);

          make_job (desk, random, kind);
          line = lg_desk_run_every_way (desk, NULL);
          g_test_message ("seed %u, job %u: %s", seed, job, line);
          g_assert_false (g_str_has_prefix (line, "refused"));
          for (gsize i = 0; i < G_N_ELEMENTS (faults); i++)
            {
              g_autofree char *found = lg_desk_query (desk, faults[i]);

              if (*found != '\0')
                g_error ("seed %u, job %u: %s gives %s", seed, job, faults[i], found);
            }
          assert_stored_rows_pass (desk);
          assert_reloading_changes_nothing (desk, again, kind);
        }
    }
}

int
main (int argc, char **argv)
{
  lg_test_init (&argc, &argv);
  g_test_add_func ("/random-entities/the-stored-rows-stay-whole", test_the_stored_rows_stay_whole);
  return g_test_run ();
}
