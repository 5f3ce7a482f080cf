// The end of `list`, `show` and `compare`, which give their result both as text and as JSON.
#pragma once

#include "platform/commands/commands.h"
#include "platform/host/outputs.h"
#include "platform/views/json_text.h"

namespace isovp {

/// The text goes to standard output, unless a file does. Returns the exit code.
inline int answer(const CommandOptions& options, Outputs& outputs, const std::string& text,
                  const boost::json::object& json) {
    if (OutputFile* file = outputs.open("--json", options.json)) file->write(json_text(json));
    if (!outputs.takes_standard_output()) outputs.print(text);
    outputs.commit();
    return 0;
}

}  // namespace isovp
