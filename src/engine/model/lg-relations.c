#include "model/lg-model-private.h"

LgInheritance *
lg_inheritance_new (void)
{
  LgInheritance *inheritance = g_new0 (LgInheritance, 1);
  inheritance->columns = lg_mappings_new ();
  return inheritance;
}

LgInheritance *
lg_inheritance_copy (const LgInheritance *inheritance)
{
  LgInheritance *copy = g_new (LgInheritance, 1);
  *copy = (LgInheritance){ g_strdup (inheritance->from), lg_mappings_copy (inheritance->columns),
                           g_strdup (inheritance->status), lg_condition_copy (inheritance->when) };
  return copy;
}

void
lg_inheritance_free (LgInheritance *inheritance)
{
  g_free (inheritance->from);
  g_ptr_array_unref (inheritance->columns);
  g_free (inheritance->status);
  lg_condition_free (inheritance->when);
  g_free (inheritance);
}

LgPairing *
lg_pairing_new (void)
{
  LgPairing *pairing = g_new0 (LgPairing, 1);
  pairing->match = lg_mappings_new ();
  return pairing;
}

LgPairing *
lg_pairing_copy (const LgPairing *pairing)
{
  LgPairing *copy = g_new (LgPairing, 1);
  *copy = (LgPairing){ g_strdup (pairing->table), lg_mappings_copy (pairing->match),
                       g_strdup (pairing->link) };
  return copy;
}

void
lg_pairing_free (LgPairing *pairing)
{
  g_free (pairing->table);
  g_ptr_array_unref (pairing->match);
  g_free (pairing->link);
  g_free (pairing);
}

LgCustomKey *
lg_custom_key_new (const char *name)
{
  return lg_custom_key_copy (&(LgCustomKey){ (char *) name, (char *) "id" });
}

LgCustomKey *
lg_custom_key_copy (const LgCustomKey *key)
{
  return g_memdup2 (&(LgCustomKey){ g_strdup (key->name), g_strdup (key->item) }, sizeof *key);
}

void
lg_custom_key_free (LgCustomKey *key)
{
  g_free (key->name);
  g_free (key->item);
  g_free (key);
}

LgAcceptance *
lg_acceptance_new (const char *expression, const char *reason)
{
  return g_memdup2 (&(LgAcceptance){ g_strdup (expression), g_strdup (reason) },
                    sizeof (LgAcceptance));
}

LgAcceptance *
lg_acceptance_copy (const LgAcceptance *acceptance)
{
  return lg_acceptance_new (acceptance->expression, acceptance->reason);
}

void
lg_acceptance_free (LgAcceptance *acceptance)
{
  g_free (acceptance->expression);
  g_free (acceptance->reason);
  g_free (acceptance);
}
