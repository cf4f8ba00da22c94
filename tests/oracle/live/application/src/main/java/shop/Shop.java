package shop;

import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;

@SpringBootApplication(proxyBeanMethods = false)
public final class Shop {
    static final CountDownLatch CLOSING = new CountDownLatch(1);

    private Shop() {}

    /** Runs until standard input closes, so that it cannot outlive the suite. */
    public static void main(String[] arguments) throws IOException {
        SpringApplication.run(Shop.class, arguments);
        System.in.transferTo(OutputStream.nullOutputStream());
        CLOSING.countDown();
        System.exit(0);
    }
}
