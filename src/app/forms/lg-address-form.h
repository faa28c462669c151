/* The rows of a form that make a connection's address. */
#pragma once

#include "forms/lg-form.h"

typedef struct LgAddressForm LgAddressForm;

/* The rows write into @connection, which must outlive it. */
LgAddressForm *lg_address_form_new (LgConnection *connection);
void lg_address_form_free (LgAddressForm *self);

void lg_form_add_address (LgForm *form, LgAddressForm *self);

/* FALSE while ODBC is chosen, and no data source or driver yet. */
gboolean lg_address_form_is_complete (const LgAddressForm *self);
