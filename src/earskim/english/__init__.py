"""All that skimming, summing up and speaking know of English. docs/new-language.md says where each part is used."""
