/* Asks for a database's password on behalf of any worker thread. */
#pragma once

void lg_password_dialog_init (void);
