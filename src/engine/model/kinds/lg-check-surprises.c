#include "model/kinds/lg-check-surprises.h"

#include "model/kinds/lg-kinds-private.h"
#include "model/surprises/lg-surprise-remedies.h"

static const LgField fields[] = {
  { "mute_columns", &lg_codec_columns, offsetof (LgSurprisesCheck, mute_columns),
    .label = N_ ("Muted Columns"), .hint = N_ ("Nothing about them is a surprise."),
    .laxer = LG_LAXER_ADDED, .weakening = N_ ("It mutes more surprises.") },
  { "mute_kinds", &lg_codec_scalars, offsetof (LgSurprisesCheck, mute_kinds),
    .laxer = LG_LAXER_ADDED, .weakening = N_ ("It mutes more surprises.") },
  { NULL },
};

static gboolean
validate (gconstpointer item, const LgTable *table, GError **error)
{
  const GPtrArray *muted = ((const LgSurprisesCheck *) item)->mute_kinds;
  g_auto (GStrv) kinds = lg_surprise_list_kinds ();
  g_autofree char *choices = g_strjoinv (", ", kinds);

  for (guint i = 0; i < muted->len; i++)
    if (!g_strv_contains ((const char *const *) kinds, muted->pdata[i]))
      return lg_refuse (error, _ ("“%s” is not a kind of surprise. Choose from: %s."),
                        (const char *) muted->pdata[i], choices);
  return TRUE;
}

static char *
describe (gconstpointer item)
{
  const LgSurprisesCheck *check = item;
  g_autoptr (GPtrArray) muted = g_ptr_array_new ();
  g_autofree char *names = NULL;

  g_ptr_array_extend (muted, check->mute_columns, NULL, NULL);
  for (guint i = 0; i < check->mute_kinds->len; i++)
    g_ptr_array_add (muted, (gpointer) lg_surprise_kind_get_title (check->mute_kinds->pdata[i]));
  if (muted->len == 0)
    return g_strdup (_ ("the extract is like the earlier ones"));
  names = lg_names_join (muted, LG_MAX_LISTED);
  return g_strdup_printf (_ ("the extract is like the earlier ones, but for %s"), names);
}

static void
finish (LgChecking *checking)
{
  if (checking->surprises == NULL)
    checking->why_not_run = _ ("There is no earlier delivery to compare with.");
  for (guint i = 0; checking->surprises != NULL && i < checking->surprises->len; i++)
    {
      LgSurprise *surprise = checking->surprises->pdata[i];

      if (surprise->check == NULL)
        surprise->check = g_strdup (((const LgCheck *) checking->judge->item)->code);
      checking->report (checking, surprise->column, NULL, "%s", surprise->message);
    }
}

const LgKind lg_surprises_check = {
  "surprises",
  N_ ("No surprises"),
  N_ ("The extract must be like the earlier ones."),
  "CheckSurprises",
  .flags = LG_KIND_FOR_EXTRACTS,
  .size = sizeof (LgSurprisesCheck),
  .fields = fields,
  .validate = validate,
  .describe = describe,
  .finish = finish,
};
