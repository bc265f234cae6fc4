// The rule accuracy= of `log`.
#pragma once

#include "core/gate/acceptance.h"
#include "core/gate/ledger.h"

// Returns whether any job of the series has an accuracy.
bool check_falls(Ledger *ledger, Acceptor *acceptor, const History *history, const Rule *rule,
                 const Series *series);
