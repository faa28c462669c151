/* The example's organisations, departments, addresses and leavers. */
#include "exchange/example/lg-example-private.h"

#define SEED 2207
#define N_LEAVERS 6

static const char *const towns[] = {
  "Alder Cove",    "Birchmere",    "Cinder Falls", "Dunhollow",    "Eastwick Bay",
  "Fernhaven",     "Gull Harbour", "Heron Lake",   "Ivy Crossing", "Juniper Flats",
  "Kestrel Ridge", "Larkmoor",     "Marsh End",    "Northgale",    "Otter Bend",
};

static const struct
{
  const char *name;
  const char *type;
  const char *opens_at;
} establishments[] = {
  { "General Hospital", "Hospital", "00:00" },
  { "Health Centre", "Clinic", "07:30" },
  { "Family Practice", "Practice", "08:00" },
  { "Community Pharmacy", "Pharmacy", "09:00" },
};

static const char *const street_names[] = {
  "Mill", "Orchard", "Station", "Harbour", "Maple", "Quarry", "Chapel", "Meadow", "Bridge", "Cedar",
};
static const char *const street_kinds[] = { "Road", "Street", "Lane", "Avenue", "Way" };

#define N_ORGANISATIONS (G_N_ELEMENTS (towns) * G_N_ELEMENTS (establishments))

/* The directory lists the last open organisation, and the last closed one. */
static const char *
get_listing (guint number)
{
  if (number == LG_EXAMPLE_N_OPEN_ORGANISATIONS)
    return "D-101";
  return number == N_ORGANISATIONS ? "D-102" : "";
}

void
lg_example_write_organisations (GString *csv, LgExampleDay day)
{
  g_string_append (csv, "id,name,type,street,town,beds,opens_at,closed_on,account,registration,"
                        "listed_as,country,tax_id\n");
  for (guint i = 0; i < N_ORGANISATIONS; i++)
    {
      guint town = i / G_N_ELEMENTS (establishments);
      guint kind = i % G_N_ELEMENTS (establishments);

      g_string_append_printf (csv, "ORG-%03u,%s %s,%s,%u %s Road,%s,%u,%s,%s,,R-%u,%s,", i + 1,
                              towns[town], establishments[kind].name, establishments[kind].type,
                              i + 1, street_names[i % G_N_ELEMENTS (street_names)], towns[town],
                              kind == 0 ? 80 + i * 37 % 400 : 0, establishments[kind].opens_at,
                              i < LG_EXAMPLE_N_OPEN_ORGANISATIONS ? "" : "2024-12-31", 5001 + i,
                              get_listing (i + 1));
      if (town == 2 || town == 4)
        g_string_append (csv, "CA,\n");
      else
        g_string_append_printf (csv, "US,00-%07u\n", i + 1);
    }
}

void
lg_example_write_departments (GString *csv, LgExampleDay day)
{
  g_string_append (csv, "organisation,code,name\n");
  for (guint i = 0; i < N_ORGANISATIONS; i++)
    {
      g_string_append_printf (csv, "ORG-%03u,GEN,General\n", i + 1);
      if (i % G_N_ELEMENTS (establishments) == 0)
        g_string_append_printf (csv, "ORG-%03u,CAR,Cardiology\nORG-%03u,ER,Emergency\n", i + 1,
                                i + 1);
    }
}

/* Takes the same numbers from @dice on both days. */
static void
write_address (GString *csv, GRand *dice, guint number, const char *provider, LgExampleDay day)
{
  guint town = g_rand_int_range (dice, 0, G_N_ELEMENTS (towns));
  const char *street_name = lg_example_pick (dice, street_names);
  const char *street_kind = lg_example_pick (dice, street_kinds);
  int house = g_rand_int_range (dice, 1, 400);
  guint fate = day == LG_EXAMPLE_TUESDAY ? number % 200 : 0;
  gboolean moved = fate == 17 || fate == 71;
  gboolean given_up = fate == 113;
  gboolean lost_zero = fate == 149;

  g_string_append_printf (csv, "A%u,%s,%d %s %s,%s,%s%u,%s\n", 20001 + number, provider,
                          house + (moved ? 12 : 0), street_name, street_kind, towns[town],
                          lost_zero ? "" : "0", 1200 + town * 310, given_up ? "no" : "yes");
}

void
lg_example_write_addresses (GString *csv, LgExampleDay day)
{
  g_autoptr (GRand) dice = g_rand_new_with_seed (SEED);
  guint n_providers =
      LG_EXAMPLE_N_PROVIDERS + (day == LG_EXAMPLE_TUESDAY ? LG_EXAMPLE_N_NEW_PROVIDERS : 0);
  guint number = 0;

  g_string_append (csv, "id,provider,street,town,postcode,in_use\n");
  for (guint i = 0; i < n_providers; i++)
    {
      g_autofree char *provider = lg_example_dup_provider_id (i);

      write_address (csv, dice, number++, provider, day);
      if (g_rand_int_range (dice, 0, 3) == 0)
        write_address (csv, dice, number++, provider, day);
    }
}

void
lg_example_write_leavers (GString *csv, LgExampleDay day)
{
  g_string_append (csv, "id\n");
  for (guint i = 1; i <= N_LEAVERS; i++)
    {
      g_autofree char *provider = lg_example_dup_provider_id (i * 307);

      g_string_append_printf (csv, "%s\n", provider);
    }
}
