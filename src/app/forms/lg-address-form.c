#include "forms/lg-address-form.h"

#include <glib/gi18n-lib.h>

#include "core/lg-navigation.h"
#include "model/sources/lg-odbc-address.h"
#include "forms/lg-relative-path.h"
#include "read/database/odbc/lg-odbc-installed.h"
#include "widgets/lg-controls.h"
#include "widgets/lg-file-choosers.h"

typedef enum
{
  WAY_DIRECT,
  WAY_ODBC,
} Way;

static const LgChoice ways[] = {
  { "direct", N_ ("SQLite or PostgreSQL"), N_ ("Needs no driver") },
  { "odbc", N_ ("Another Database (ODBC)"),
    N_ ("SQL Server, Oracle, MySQL, Snowflake and others") },
  { NULL },
};

typedef enum
{
  PART_SERVER,
  PART_PORT,
  PART_DATABASE,
  PART_USER,
  N_PARTS,
} Part;

struct LgAddressForm
{
  LgConnection *connection;
  Way way;
  char *direct;

  /* An ODBC address, in pieces. */
  GPtrArray *installed; /* of LgOdbcEntry */
  GPtrArray *labels;    /* one for each of those */
  char *chosen;         /* a label */
  char *parts[N_PARTS];
  char *others;
};

static const LgOdbcEntry *
get_chosen (const LgAddressForm *self)
{
  guint index;

  return self->chosen != NULL
                 && g_ptr_array_find_with_equal_func (self->labels, self->chosen, g_str_equal,
                                                      &index)
             ? self->installed->pdata[index]
             : NULL;
}

/* Returns: (nullable): NULL if @entry does not ask for it. A data source knows where it leads. */
static const char *
get_key (const LgOdbcEntry *entry, Part part)
{
  const char *const keys[N_PARTS] = { entry->make->server_key, entry->make->port_key,
                                      entry->make->database_key,
                                      entry->make->vendor != LG_VENDOR_SQLITE ? "UID" : NULL };

  return part == PART_USER || !entry->is_data_source ? keys[part] : NULL;
}

static const char *
get_start_key (const LgOdbcEntry *entry)
{
  return entry->is_data_source ? "DSN" : "Driver";
}

static char *
dup_label (const LgOdbcEntry *entry)
{
  return g_strdup_printf (entry->is_data_source ? _ ("%s (data source)") : _ ("%s (driver)"),
                          entry->name);
}

/* An address that names nothing installed here stays whole, among the direct ones. */
static void
take_apart (LgAddressForm *self)
{
  const LgOdbcEntry *entry =
      lg_connection_is_odbc (self->connection)
          ? lg_odbc_find_installed (self->installed, self->connection->address)
          : NULL;
  g_autofree char *rest = g_strdup (self->connection->address);

  if (entry == NULL)
    {
      self->direct = g_steal_pointer (&rest);
      return;
    }
  self->way = WAY_ODBC;
  self->chosen = dup_label (entry);
  lg_odbc_address_set (&rest, get_start_key (entry), NULL);
  for (Part part = 0; part < N_PARTS; part++)
    if (get_key (entry, part) != NULL)
      {
        self->parts[part] = lg_odbc_address_get (rest, get_key (entry, part));
        lg_odbc_address_set (&rest, get_key (entry, part), NULL);
      }
  if (!g_str_equal (rest, LG_ODBC_SCHEME))
    self->others = g_strdup (rest + strlen (LG_ODBC_SCHEME));
}

static char *
dup_odbc_address (const LgAddressForm *self, const LgOdbcEntry *entry)
{
  g_autofree char *address = g_strdup (LG_ODBC_SCHEME);

  lg_odbc_address_set (&address, get_start_key (entry), entry->name);
  for (Part part = 0; part < N_PARTS; part++)
    if (get_key (entry, part) != NULL && self->parts[part] != NULL)
      {
        g_autofree char *value = g_strstrip (g_strdup (self->parts[part]));

        lg_odbc_address_set (&address, get_key (entry, part), value);
      }
  return g_strconcat (address, self->others != NULL ? ";" : NULL, self->others, NULL);
}

static void
put_together (LgAddressForm *self)
{
  const LgOdbcEntry *entry = get_chosen (self);

  g_free (self->connection->address);
  self->connection->address = self->way == WAY_DIRECT ? g_strdup (self->direct)
                              : entry != NULL         ? dup_odbc_address (self, entry)
                                                      : NULL;
}

LgAddressForm *
lg_address_form_new (LgConnection *connection)
{
  LgAddressForm *self = g_new0 (LgAddressForm, 1);

  self->connection = connection;
  self->installed = lg_odbc_list_installed ();
  self->labels = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < self->installed->len; i++)
    g_ptr_array_add (self->labels, dup_label (self->installed->pdata[i]));
  take_apart (self);
  return self;
}

void
lg_address_form_free (LgAddressForm *self)
{
  g_ptr_array_unref (self->installed);
  g_ptr_array_unref (self->labels);
  for (Part part = 0; part < N_PARTS; part++)
    g_free (self->parts[part]);
  g_free (self->direct);
  g_free (self->chosen);
  g_free (self->others);
  g_free (self);
}

gboolean
lg_address_form_is_complete (const LgAddressForm *self)
{
  return self->way == WAY_DIRECT || get_chosen (self) != NULL;
}

static void
on_file_chosen (gpointer row, const char *path)
{
  lg_set_project_relative_path (row, lg_find_session (row), path);
}

static void
choose_file (GtkWidget *row)
{
  lg_choose_file (row, _ ("Choose a SQLite File"), LG_FILES_ANY, on_file_chosen, row);
}

static void
offer_files (GtkWidget *row)
{
  GtkWidget *browse = lg_icon_button_new ("document-open-symbolic", _ ("Choose a SQLite File"));

  adw_entry_row_add_suffix (ADW_ENTRY_ROW (row), browse);
  g_signal_connect_swapped (browse, "clicked", G_CALLBACK (choose_file), row);
}

static void
add_direct_rows (LgForm *form, LgAddressForm *self)
{
  offer_files (lg_form_add_text (form, _ ("Address"), &self->direct));
  lg_form_add_note (form, _ ("Choose a SQLite file, or type a PostgreSQL address such as "
                             "postgresql://user@host/database."));
  lg_form_add_note (form, _ ("Leave out the password. It is asked for when it is needed, and never "
                             "saved. Scheduled runs find it in ~/.pgpass."));
}

static void
add_odbc_rows (LgForm *form, LgAddressForm *self)
{
  const char *const titles[N_PARTS] = { _ ("Server"), _ ("Port, If Not the Usual One"),
                                        _ ("Database"), _ ("User") };
  const LgOdbcEntry *entry = get_chosen (self);

  if (self->labels->len > 0)
    lg_form_reshapes (
        lg_form_add_name (form, _ ("Data Source or Driver"), self->labels, NULL, &self->chosen));
  if (entry == NULL)
    {
      lg_form_add_note (form, _ ("Each kind of database needs its ODBC driver on this computer. If "
                                 "yours is not listed, install its driver or ask your "
                                 "administrator to, and open this window again."));
      return;
    }
  for (Part part = 0; part < N_PARTS; part++)
    if (get_key (entry, part) != NULL && entry->make->vendor == LG_VENDOR_SQLITE)
      offer_files (lg_form_add_text (form, _ ("File"), &self->parts[part]));
    else if (get_key (entry, part) != NULL)
      lg_form_add_text (form, titles[part], &self->parts[part]);
  lg_form_add_text (form, _ ("Other Settings, Such as Encrypt=yes"), &self->others);
  lg_form_add_note (form, _ ("The password is asked for when it is needed, and never saved."));
}

void
lg_form_add_address (LgForm *form, LgAddressForm *self)
{
  g_signal_handlers_disconnect_by_func (form, put_together, self);
  g_signal_connect_swapped (form, "changed", G_CALLBACK (put_together), self);
  if (lg_odbc_is_available ())
    lg_form_reshapes (lg_form_add_choice (form, _ ("Kind of Database"), ways, 0, &self->way));
  if (self->way == WAY_ODBC)
    add_odbc_rows (form, self);
  else
    add_direct_rows (form, self);
}
