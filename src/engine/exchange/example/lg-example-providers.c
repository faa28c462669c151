/* The example's providers, and what goes wrong with them on Tuesday. */
#include <string.h>

#include "exchange/example/lg-example-private.h"

#define SEED 1041
#define FIRST_ID 10001

/* A prime, so that stepping by it visits every provider once, in a scattered order. */
#define STRIDE 389

typedef enum
{
  ID,
  FIRST_NAME,
  LAST_NAME,
  TYPE,
  STATUS,
  EMAIL,
  PHONE,
  LICENCE,
  ORGANISATION,
  COUNTRY,
  BIRTH_DATE,
  YEARS_IN_PRACTICE,
  RATING,
  OPTED_OUT,
  CREATED_AT,
  UPDATED_AT,
  N_FIELDS
} Field;

static const char header[] =
    "id,first_name,last_name,type,status,email,phone,licence,organisation,country,birth_date,"
    "years_in_practice,rating,opted_out,created_at,updated_at\n";

static const char *const first_names[] = {
  "Amara", "Ben",    "Carmen", "Dev",    "Elena", "Farid",  "Grace",  "Hiro",   "Imani", "Jonas",
  "Keiko", "Luis",   "Maya",   "Nikhil", "Olive", "Pavel",  "Quinn",  "Rosa",   "Samir", "Tessa",
  "Uma",   "Victor", "Wren",   "Xavier", "Yara",  "Zoë",    "Andre",  "Bianca", "Colin", "Dalia",
  "Emeka", "Freya",  "Gideon", "Hana",   "Ivan",  "Joelle", "Kofi",   "Leila",  "Mateo", "Noor",
  "Oscar", "Priya",  "René",   "Sofia",  "Theo",  "Vera",   "Wesley", "Inês",
};

/* Surnames are put together from two parts, so as not to be anybody's in particular. */
static const char *const surname_starts[] = {
  "Alder", "Brack", "Cald", "Dun",  "Elm", "Fenn", "Gar",  "Hal",  "Isen", "Kess", "Lind", "Mar",
  "Nor",   "Ost",   "Pell", "Quar", "Ros", "Sal",  "Thal", "Vand", "Wex",  "Yar",  "Zel",  "Bel",
};
static const char *const surname_ends[] = {
  "ani", "berg", "croft", "ez", "ford", "holm", "ini", "mere", "ova", "quist", "sen", "wick", "ado",
};
static const char *const area_codes[] = { "202", "312", "415", "503", "617", "720", "416", "604" };

static const struct
{
  const char *name;
  const char *board;
} professions[] = {
  { "Physician", "MD" }, { "Physician", "MD" },  { "Physician", "MD" }, { "Nurse", "RN" },
  { "Nurse", "RN" },     { "Pharmacist", "PH" }, { "Dentist", "DD" },   { "Therapist", "PT" },
};

typedef struct
{
  guint n_rows;
  Field field;
  const char *values; /* taken in turn, separated by |; {name} is the start of the email address */
  const char *type;   /* of the providers that it happens to; NULL: any */
} Edit;

static const Edit tuesdays_edits[] = {
  /* Faults */
  { 23, EMAIL, "{name}.example.org|{name}@example|{name}@@example.org|{name} @example.org|n/a" },
  { 6, EMAIL, "" },
  { 4, EMAIL, "front.desk@example.org" },
  { 14, PHONE, "555-0142|+1-202-555|unknown|1.2026E+10" },
  { 7, LAST_NAME, "" },
  { 8, BIRTH_DATE, "1978-02-30|unknown|1984-13-05" },
  { 5, BIRTH_DATE, "1900-01-01|2171-06-14" },
  { 9, RATING, "47|-1|9.9" },
  { 3, YEARS_IN_PRACTICE, "ten|5+|about 20" },
  { 6, COUNTRY, "U.S.|Canada|XX" },
  { 3, TYPE, "Doctor|Physican" },
  { 5, ORGANISATION, "ORG-900|ORG-417" },
  { 9, ORGANISATION, "ORG-058|ORG-059|ORG-058|ORG-060" },
  { 4, LICENCE, "", "Physician" },
  { 3, LICENCE, "MD-700415", "Pharmacist" },
  { 2, OPTED_OUT, "maybe" },
  { 2, CREATED_AT, "2025-03-04T18:00:00" },

  /* Changes that guards watch, all below their thresholds */
  { 12, STATUS, "Inactive" },
  { 3, FIRST_NAME, "" },
  { 8, OPTED_OUT, "true" },
  { 4, TYPE, "Therapist", "Nurse" },

  /* Ordinary updates */
  { 41, PHONE, "+1-206-555-0117|+1-305-555-0163|+1-512-555-0128|+1-646-555-0190|+1-514-555-0155" },
  { 26, ORGANISATION, "ORG-004|ORG-004|ORG-021|ORG-033" },
  { 37, RATING, "5|2.9|2.8" },
  { 15, EMAIL, "{name}@mail.example.org" },
  { 9, STATUS, "Retired" },
};

char *
lg_example_dup_provider_id (guint index)
{
  return g_strdup_printf ("P%u", FIRST_ID + index);
}

static char *
dup_date (GRand *dice, int year)
{
  int month = g_rand_int_range (dice, 1, 13);

  return g_strdup_printf ("%d-%02d-%02d", year, month, g_rand_int_range (dice, 1, 29));
}

static char *
dup_moment (GRand *dice, int year)
{
  g_autofree char *date = dup_date (dice, year);
  int second = g_rand_int_range (dice, 8 * 3600, 18 * 3600);

  return g_strdup_printf ("%sT%02d:%02d:%02d", date, second / 3600, second / 60 % 60, second % 60);
}

static void
make_up_person (GRand *dice, guint index, GStrv fields)
{
  const char *surname_start = lg_example_pick (dice, surname_starts);
  const char *area_code = lg_example_pick (dice, area_codes);
  int birth_year = g_rand_int_range (dice, 1958, 1996);

  fields[FIRST_NAME] = g_strdup (lg_example_pick (dice, first_names));
  fields[LAST_NAME] = g_strconcat (surname_start, lg_example_pick (dice, surname_ends), NULL);

  g_autofree char *surname = g_ascii_strdown (fields[LAST_NAME], -1);
  fields[EMAIL] = g_strdup_printf ("%c.%s%u@example.org", g_ascii_tolower (fields[FIRST_NAME][0]),
                                   surname, index + 1);
  /* These numbers are set aside for fiction. */
  fields[PHONE] = g_strdup_printf ("+1-%s-555-01%02d", area_code, g_rand_int_range (dice, 0, 100));
  fields[COUNTRY] =
      g_strdup (g_str_equal (area_code, "416") || g_str_equal (area_code, "604") ? "CA" : "US");
  fields[BIRTH_DATE] = dup_date (dice, birth_year);
  fields[YEARS_IN_PRACTICE] =
      g_strdup_printf ("%d", 2025 - birth_year - g_rand_int_range (dice, 24, 30));
}

static GStrv
make_up_provider (GRand *dice, guint index)
{
  GStrv fields = g_new0 (char *, N_FIELDS + 1);
  guint profession = g_rand_int_range (dice, 0, G_N_ELEMENTS (professions));
  int standing = g_rand_int_range (dice, 0, 100);
  int rating = g_rand_int_range (dice, 30, 50);
  gboolean is_new = index >= LG_EXAMPLE_N_PROVIDERS;

  make_up_person (dice, index, fields);
  fields[ID] = lg_example_dup_provider_id (index);
  fields[TYPE] = g_strdup (professions[profession].name);
  fields[STATUS] = g_strdup (is_new || standing < 90 ? "Active"
                             : standing < 96         ? "Inactive"
                                                     : "Retired");
  fields[LICENCE] =
      g_strdup_printf ("%s-%u", professions[profession].board, 100000 + index * 7919 % 500000);
  fields[ORGANISATION] =
      g_strdup_printf ("ORG-%03d", 1 + g_rand_int_range (dice, 0, LG_EXAMPLE_N_OPEN_ORGANISATIONS));
  fields[RATING] = g_strdup_printf ("%d.%d", rating / 10, rating % 10);
  fields[OPTED_OUT] = g_strdup (g_rand_int_range (dice, 0, 25) == 0 ? "true" : "false");
  fields[CREATED_AT] = is_new ? g_strdup_printf ("2025-03-04T08:%02u:00", index % 60)
                              : dup_moment (dice, g_rand_int_range (dice, 2019, 2024));
  fields[UPDATED_AT] = is_new ? g_strdup (fields[CREATED_AT]) : dup_moment (dice, 2024);
  return fields;
}

static GPtrArray *
make_up_providers (guint n_providers)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);
  GPtrArray *providers = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);

  for (guint i = 0; i < n_providers; i++)
    g_ptr_array_add (providers, make_up_provider (dice, i));
  return providers;
}

static void
set_field (GStrv fields, Field field, const char *value)
{
  g_autofree char *name = g_strndup (fields[EMAIL], strcspn (fields[EMAIL], "@"));
  GString *text = g_string_new (value);

  g_string_replace (text, "{name}", name, 0);
  g_free (fields[field]);
  fields[field] = g_string_free (text, FALSE);
}

/* No provider gets two edits, so each shows by itself. Every edit loses its time of day, which
 * breaks no rule and is the surprise. */
static void
apply_tuesdays_edits (GPtrArray *providers)
{
  guint step = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (tuesdays_edits); i++)
    {
      const Edit *edit = &tuesdays_edits[i];
      g_auto (GStrv) values = g_strsplit (edit->values, "|", -1);
      guint n_values = g_strv_length (values);

      for (guint n_done = 0; n_done < edit->n_rows; step++)
        {
          GStrv fields =
              g_ptr_array_index (providers, (3 + step * STRIDE) % LG_EXAMPLE_N_PROVIDERS);

          if (!g_str_equal (fields[STATUS], "Active")
              || (edit->type != NULL && !g_str_equal (fields[TYPE], edit->type)))
            continue;
          set_field (fields, edit->field, n_values > 0 ? values[n_done % n_values] : "");
          set_field (fields, UPDATED_AT, "2025-03-04T00:00:00");
          n_done++;
        }
    }
}

/* These strike new providers only, so that no stored row looks as if it had left the list. */
static void
damage_new_rows (GPtrArray *providers)
{
  GStrv *new_rows = (GStrv *) providers->pdata + LG_EXAMPLE_N_PROVIDERS;

  set_field (new_rows[5], ID, "");
  set_field (new_rows[11], ID, new_rows[10][ID]);
  set_field (new_rows[17], LAST_NAME, "Pellford, Jr");
  set_field (new_rows[23], EMAIL, "to follow");
  g_clear_pointer (&new_rows[29][UPDATED_AT], g_free);
}

void
lg_example_write_providers (GString *csv, LgExampleDay day)
{
  g_autoptr (GPtrArray) providers = make_up_providers (
      LG_EXAMPLE_N_PROVIDERS + (day == LG_EXAMPLE_TUESDAY ? LG_EXAMPLE_N_NEW_PROVIDERS : 0));

  if (day == LG_EXAMPLE_TUESDAY)
    {
      apply_tuesdays_edits (providers);
      damage_new_rows (providers);
    }
  g_string_append (csv, header);
  for (guint i = 0; i < providers->len; i++)
    {
      g_autofree char *line = g_strjoinv (",", g_ptr_array_index (providers, i));

      g_string_append_printf (csv, "%s\n", line);
    }
}

/* Every value is valid, but the board's export has lost the renewals of all nurses. */
void
lg_example_write_board_feed (GString *csv, LgExampleDay day)
{
  g_autoptr (GPtrArray) providers = make_up_providers (LG_EXAMPLE_N_PROVIDERS);

  g_string_append (csv, "Provider No;Standing;Reviewed By\n");
  for (guint i = 0; i < providers->len; i++)
    {
      GStrv fields = g_ptr_array_index (providers, i);
      gboolean lost = g_str_equal (fields[TYPE], "Nurse") && g_str_equal (fields[STATUS], "Active");

      g_string_append_printf (csv, "%s;%c;Desk %u\n", fields[ID], lost ? 'I' : fields[STATUS][0],
                              1 + i % 4);
    }
}
