# Joins the Java samples of a Markdown page into one class, so that they are compiled and run as printed.
BEGIN {
    print "package live;"
    count = split("java.sql java.time java.util java.util.concurrent java.util.concurrent.atomic " \
        "org.apache.kafka.clients.consumer org.apache.kafka.common", packages)
    for (i = 1; i <= count; i++) print "import " packages[i] ".*;"
    print "final class Guide {"
}
/^```/ { inside = /^```java/; next }
inside { print }
END { print "}" }
