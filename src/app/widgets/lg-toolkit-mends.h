/* Works around faults of GTK 4.8 and libadwaita 1.2, for every widget of the program at once. */
#pragma once

void lg_toolkit_mends_init (void);
