"""The XSMobile gateway of Dias and Conde: a site's pages as summaries that can be heard, for any phone."""
