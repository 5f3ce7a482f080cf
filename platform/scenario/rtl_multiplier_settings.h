// The settings of the multiplier's kind `rtl`, which is a user's module in Verilog.
#pragma once

#include "platform/run/job.h"
#include "platform/scenario/settings.h"

namespace isovp {

std::vector<Setting> rtl_multiplier_settings();

/// Whether the key is in [multiplier.parameters] or [multiplier.defines]. The user chooses the names there,
/// and their letter case counts.
bool is_rtl_table_entry(const std::string& key);

/// As the settings describe it. Throws InputError if they are incomplete, or do not go together.
MultiplierRtl multiplier_rtl(const Settings& settings, const BigInt& prime);

/// If that is the job's kind: builds the module, measures its timing, and puts both into the job's SoC.
void configure_multiplier_rtl(Job& job, const Settings& settings);

}  // namespace isovp
