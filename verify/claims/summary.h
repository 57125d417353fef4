// --summary: checks each key of a summary.json against the table.
#ifndef VERIFY_SUMMARY_H
#define VERIFY_SUMMARY_H

#include "claims/facts.h"

void read_summary(Facts *facts);
void check_summary(Facts *facts);

#endif
