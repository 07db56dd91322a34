"""Rule files: resolvers that are written as short scripts, which Footpad interprets."""
